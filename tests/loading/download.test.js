// One transfer: retries, progress, aborts, broken connections and the size limit.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { failure } from "../support/fixtures.js";
import { assertIsModel, BERT, cutOff, GPT2, hubWith } from "./setup.js";

const BODY = BERT.files["tokenizer.json"];
const busy = (response, status, seconds) => response.writeHead(status, seconds && { "retry-after": seconds }).end();
const fromStorage = (answer) => (request, response) => request.server === "storage" && (answer(response) || true);
const progressOf = (events, name) => events.filter(({ file }) => file === name);

test("tries again after a 429 or a 5xx, whatever Retry-After holds", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const answers = [[429, "0"], [503, "Wed, 21 Oct 2015 07:28:00 GMT"], [500]];
  hub.intercept = (_, response) => answers.length > 0 && busy(response, ...answers.shift());
  assertIsModel(await load(), BERT);
  assert.deepEqual(
    hub.requests.slice(0, 4).map(({ status }) => status),
    [429, 503, 500, 307],
  );
});

test("tries again after a 408, and after a connection that is dropped before or within the body", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const answers = [(response) => busy(response, 408), (response) => response.destroy(), cutOff];
  hub.intercept = (_, response) => answers.shift()?.(response);
  assertIsModel(await load(), BERT);
  assert.equal(answers.length, 0);
});

test("a cached model is used at the first 429, and without one the time to wait is data", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  await load();
  hub.requests.length = 0;
  hub.intercept = (_, response) => busy(response, 429, "30");
  assertIsModel(await load(), BERT);
  assert.equal(hub.requests.length, 1);
  hub.intercept = (_, response) => response.writeHead(429, { ratelimit: '"resolvers";r=0;t=120' }).end();
  await assert.rejects(load({ cache: false }), { reason: "rate-limit", transfer: { retryAfter: 120 } });
});

for (const [status, cause] of [
  [429, /rate limit.*HTTP 429, 4 tries/],
  [502, /server failed.*HTTP 502, 4 tries/],
]) {
  test(`gives up on a lasting ${status}`, async (t) => {
    const { hub, load } = await hubWith(t, BERT.files);
    hub.intercept = (_, response) => busy(response, status, "0");
    await assert.rejects(load(), failure("network", cause));
    assert.equal(hub.requests.length, 4);
  });
}

for (const [name, headers, totals] of [
  ["with the stated size", { "content-length": BODY.length }, [BODY.length]],
  ["with no total until the end, if no size is stated", {}, [undefined, BODY.length]],
]) {
  test(`reports progress ${name}`, async (t) => {
    const { hub, load } = await hubWith(t, BERT.files);
    const events = [];
    let sendRest;
    hub.intercept = fromStorage((response) => {
      response.writeHead(200, headers).write(BODY.subarray(0, 100));
      sendRest = () => response.writableEnded || response.end(BODY.subarray(100));
    });
    await load({ onProgress: (event) => events.push(event) && event.file === "tokenizer.json" && sendRest() });
    const steps = progressOf(events, "tokenizer.json");
    assert.equal(steps[0].loaded, 100);
    assert.deepEqual([...new Set(steps.map(({ total }) => total))], totals);
    assert.deepEqual(steps.at(-1), { file: "tokenizer.json", loaded: BODY.length, total: BODY.length });
    assert.deepEqual(new Set(events.map(({ file }) => file)), new Set(Object.keys(BERT.files)));
  });
}

test("does not take a compressed body's length for the total", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const events = [];
  const zipped = gzipSync(BODY);
  const headers = { "content-encoding": "gzip", "content-length": zipped.length };
  hub.intercept = fromStorage((response) => response.writeHead(200, headers).end(zipped));
  assertIsModel(await load({ onProgress: (event) => events.push(event) }), BERT);
  const totals = progressOf(events, "tokenizer.json").map(({ total }) => total);
  assert.deepEqual(totals.filter(Boolean), [BODY.length]);
});

for (const [moment, answer] of [
  ["before the hub answers", (_, abort) => abort()],
  ["in the middle of a body", (response) => response.writeHead(200).write("{")],
  ["while waiting to try again", (response, abort) => busy(response, 429, "3600") && setTimeout(abort, 100)],
]) {
  test(`an abort ${moment} rejects with the signal's reason, and caches nothing`, async (t) => {
    const { hub, load, cachedPaths } = await hubWith(t, BERT.files);
    const controller = new AbortController();
    const reason = { why: "changed my mind" };
    const abort = () => controller.abort(reason);
    hub.intercept = fromStorage((response) => answer(response, abort));
    const onProgress = ({ file }) => file === "tokenizer.json" && abort();
    await assert.rejects(load({ signal: controller.signal, onProgress }), (error) => error === reason);
    assert.equal(hub.requests.filter(({ server }) => server === "storage").length, 1);
    assert.deepEqual(cachedPaths(), []);
  });
}

test("a signal that is aborted already makes no request", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  await assert.rejects(load({ signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.deepEqual(hub.requests, []);
});

test("a timeout is the caller's, even where the cache could stand in", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  await load();
  hub.intercept = () => true;
  await assert.rejects(load({ signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
});

test("many loads can share a signal without a warning of leaked listeners", async (t) => {
  const { load } = await hubWith(t, GPT2.files);
  const warn = t.mock.method(process, "emitWarning");
  const { signal } = new AbortController();
  await Promise.all(Array.from({ length: 12 }, () => load({ signal })));
  assert.equal(warn.mock.callCount(), 0);
});

test("a cut download is a network error, and the next load works", async (t) => {
  const { hub, load, cachedPaths } = await hubWith(t, BERT.files);
  hub.intercept = fromStorage(cutOff);
  await assert.rejects(load(), {
    ...failure("network", /model\/resolve\/\w{40}\/tokenizer\.json: the download was cut/),
    transfer: { interruption: "cut" },
  });
  assert.deepEqual(cachedPaths(), []);
  hub.intercept = undefined;
  assertIsModel(await load(), BERT);
});

test("a hub that is down is a network error with the cause", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  await hub.close();
  await assert.rejects(load(), failure("network", /^cannot fetch http:.*tokenizer_config\.json: .*ECONNREFUSED/));
});

test("a silent server is given up on, and sooner if there is a cached copy", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  t.mock.timers.enable({ apis: ["setInterval"] });
  const loadInSilence = async (seconds) => {
    const asked = new Promise((resolve) => (hub.intercept = () => resolve() ?? true));
    const loading = load();
    await asked;
    t.mock.timers.tick(1000 * (seconds + 1));
    return loading;
  };
  await assert.rejects(loadInSilence(60), {
    ...failure("network", /sent nothing for 60 seconds/),
    transfer: { interruption: "silence" },
  });
  hub.intercept = undefined;
  await load();
  assertIsModel(await loadInSilence(5), BERT);
});

test("a slow server is waited for while it sends anything", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  t.mock.timers.enable({ apis: ["setInterval"] });
  const parts = [0, 1, 2, 3].map((i) => BODY.subarray(i, i < 3 ? i + 1 : undefined));
  let sendNext;
  hub.intercept = fromStorage((response) => {
    sendNext = () => {
      t.mock.timers.tick(50_000);
      if (parts.length > 0) response[parts.length > 1 ? "write" : "end"](parts.shift());
    };
    sendNext();
  });
  assertIsModel(
    await load({ onProgress: ({ file, loaded }) => file === "tokenizer.json" && loaded < 4 && sendNext() }),
    BERT,
  );
});

test("a stated size over the limit is refused unread, and the other downloads stop", async (t) => {
  const { hub, load } = await hubWith(t, GPT2.files);
  const held = new Map();
  hub.intercept = ({ file }, response) => {
    if (file !== "vocab.json" && file !== "merges.txt") return false;
    held.set(file, { response, closed: once(response, "close") });
    if (held.size === 2)
      held
        .get("merges.txt")
        .response.writeHead(200, { "content-length": 2 ** 28 + 1 })
        .write("#");
    return true;
  };
  await assert.rejects(load(), failure("limit", /^merges\.txt is over the limit of 268,435,456 bytes/));
  await Promise.all([...held.values()].map(({ closed }) => closed));
});

test("a body that unpacks without end is refused at the limit", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const member = gzipSync(Buffer.alloc(2 ** 24, " "));
  hub.intercept = fromStorage((response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).write(Buffer.concat(Array(20).fill(member))),
  );
  await assert.rejects(load(), failure("limit", /^tokenizer\.json is over the limit/));
});

test("what onProgress throws is the load's rejection, and the next load works", async (t) => {
  const { load, cachedPaths } = await hubWith(t, GPT2.files);
  const mine = new Error("mine");
  const onProgress = ({ file }) => {
    if (file === "merges.txt") throw mine;
  };
  await assert.rejects(load({ onProgress }), (error) => error === mine);
  assert.deepEqual(cachedPaths(), []);
  assertIsModel(await load(), GPT2);
  await assert.rejects(load({ onProgress }), (error) => error === mine);
});
