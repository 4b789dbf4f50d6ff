// The hub's protocol: addresses, redirects, tokens and refusals.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failure } from "../support/fixtures.js";
import { refuse } from "../support/hub.js";
import { PRESET_FILES } from "../support/presets.js";
import { assertIsModel, BERT, GPT2, hubWith, recordedModel, STORED } from "./setup.js";

test("loads a repository through its redirects, and asks for each file once", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  assertIsModel(await load(), BERT);
  const paths = hub.requests.map(({ path }) => path);
  assert.equal(paths[0], "/lab/model/resolve/main/tokenizer_config.json");
  assert.deepEqual(paths, [...new Set(paths)]);
});

test("a token goes to the hub's origin alone, even if fetch would send it on", async (t) => {
  const standardFetch = fetch;
  t.mock.method(globalThis, "fetch", async (url, init) => {
    const response = await standardFetch(url, { ...init, redirect: "manual" });
    const location = init.redirect !== "manual" && response.headers.get("location");
    return location ? fetch(new URL(location, url), init) : response;
  });
  const { hub, repository, load } = await hubWith(t, BERT.files);
  repository.token = "secret";
  assertIsModel(await load({ token: "secret" }), BERT);
  const seen = new Set(hub.requests.map(({ server, headers }) => `${server}: ${headers.authorization}`));
  assert.deepEqual(seen, new Set(["hub: Bearer secret", "storage: undefined"]));
});

test("a token follows a renamed repository", async (t) => {
  const { hub, repository, load } = await hubWith(t, BERT.files);
  repository.token = "secret";
  hub.intercept = ({ path }, response) =>
    path.startsWith("/lab/old/") && response.writeHead(307, { location: path.replace("old", "model") }).end();
  assertIsModel(await load({ token: "secret" }, "lab/old"), BERT);
});

test("a token that no header can hold is refused, and not printed", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  for (const token of ["secret\n", "secret\r\nx-other: 1", "secret é"])
    await assert.rejects(load({ token }), failure("invalid-argument", /^the token(?!.*secret)/s));
  assert.deepEqual(hub.requests, []);
});

test("tells a missing, a private and a gated repository and a missing revision apart from a missing file", async (t) => {
  const { repository, load } = await hubWith(t, BERT.files);
  await assert.rejects(load({}, "lab/none"), failure("not-found", /^lab\/none: .*does not exist.*401.*token/));
  await assert.rejects(load({ token: "t" }, "lab/none"), failure("not-found", /does not exist.*404/));
  await assert.rejects(load({ revision: "v9" }), failure("not-found", /^lab\/model: there is no revision "v9"/));
  delete repository.revisions.main["tokenizer.json"];
  await assert.rejects(load(), failure("not-found", /^lab\/model: vocab.txt: the file is missing/));
  repository.token = "secret";
  await assert.rejects(load({ token: "wrong" }), failure("not-found", /private.*401/));
  repository.gated = true;
  await assert.rejects(load(), failure("not-found", /is gated \(HTTP 401\); accept its terms/));
});

for (const [status, errorCode, code] of [
  [401, undefined, "not-found"],
  [403, undefined, "not-found"],
  [403, "GatedRepo", "not-found"],
  [404, "RepoNotFound", "not-found"],
  [404, "RevisionNotFound", "not-found"],
  [404, "SomethingNew", "not-found"],
  [202, undefined, "network"],
  [204, undefined, "network"],
  [206, undefined, "network"],
  [304, undefined, "network"],
  [400, undefined, "network"],
]) {
  test(`an optional file is not taken for absent after a ${status} ${errorCode ?? "with no code"}`, async (t) => {
    const { hub, load } = await hubWith(t, BERT.files);
    hub.intercept = ({ file }, response) => file === "tokenizer_config.json" && refuse(response, status, errorCode);
    await assert.rejects(load(), failure(code, new RegExp(`HTTP ${status}`)));
    assert.equal(hub.requests.length, 1);
  });
}

test("a mirror's plain 404 means that the file is absent", async (t) => {
  const { hub, load } = await hubWith(t, STORED.files);
  hub.intercept = ({ path, file }, response) =>
    path.startsWith("/lab/model/") && file in STORED.files ? response.end(STORED.files[file]) : refuse(response, 404);
  assertIsModel(await load(), STORED);
  assert.ok(hub.requests.some(({ status }) => status === 404));
  await assert.rejects(load({}, "lab/none"), { ...failure("not-found", /check its name/), reason: "no-repository" });
});

test("a plain 404 from a server that names commits is an error, before or after it has named one", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  for (const lost of ["tokenizer_config.json", "tokenizer.json"]) {
    hub.intercept = ({ file }, response) => file === lost && refuse(response, 404);
    await assert.rejects(load(), { ...failure("network", /without the hub's X-Error-Code/), reason: "server" });
  }
});

test("a token that the hub does not accept is named", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  hub.intercept = (_, response) => refuse(response, 401);
  await assert.rejects(load({ token: "old" }), {
    ...failure("not-found", /token is invalid/),
    reason: "invalid-token",
  });
});

test("a file that the hub has and its storage refuses is not taken for absent", async (t) => {
  const { hub, load } = await hubWith(t, { ...recordedModel("bert").files, ...BERT.files });
  for (const [status, token] of [[403], [404], [404, "secret"]]) {
    hub.intercept = ({ server }, response) => server === "storage" && refuse(response, status);
    await assert.rejects(
      load({ token }),
      failure("network", /tokenizer\.json: HTTP 40\d from .*where the hub redirected/),
    );
  }
});

test("a redirect that never ends, or that leaves HTTP, is a network error", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  for (const token of [undefined, "secret"]) {
    hub.intercept = ({ path }, response) => response.writeHead(302, { location: path }).end();
    await assert.rejects(load({ token }), failure("network", /redirect/));
    hub.intercept = (_, response) => response.writeHead(302, { location: "data:,{}" }).end();
    await assert.rejects(load({ token }), failure("network", /URL/));
  }
});

test("a file that is not what its name says is named in the error", async (t) => {
  const { repository, load } = await hubWith(t, BERT.files);
  for (const [content, cause] of [
    ["<!DOCTYPE html><p>Sign in", /HTML page/],
    ["version https://git-lfs.github.com/spec/v1\n", /Git LFS/],
    [BERT.files["tokenizer.json"].subarray(0, 500), /JSON/],
  ]) {
    repository.revisions.main["tokenizer.json"] = content;
    await assert.rejects(load(), failure("invalid-model", new RegExp(`^lab/model: tokenizer.json: .*${cause.source}`)));
  }
});

test("a revision is one percent-encoded part of the path", async (t) => {
  const { hub, repository, load } = await hubWith(t, BERT.files);
  for (const [revision, encoded] of [
    ["refs/pr/1", "refs%2Fpr%2F1"],
    ["a b?c#d&é", "a%20b%3Fc%23d%26%C3%A9"],
    ["%2e%2e", "%252e%252e"],
    ["../..\\x", "..%2F..%5Cx"],
  ]) {
    repository.revisions[revision] = GPT2.files;
    hub.requests.length = 0;
    assertIsModel(await load({ revision }), GPT2);
    assert.equal(hub.requests[0].path, `/lab/model/resolve/${encoded}/tokenizer_config.json`);
  }
});

test("an id or revision that would change the path is refused before any request", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  for (const revision of ["", ".", "..", "\ud800"])
    await assert.rejects(load({ revision }), failure("invalid-argument", /is not a branch, tag or commit/));
  for (const id of ["lab/..", "lab/../../x", "lab/model/x", "lab/model?x", "lab/model#x", "lab/%2e%2e", "lab\\x", "a/"])
    await assert.rejects(load({}, id), failure("invalid-argument", /is not a preset, a folder, a URL or a hub id/));
  assert.deepEqual(hub.requests, []);
});

test("hubUrl may be a URL object, and have a path and a final slash", async (t) => {
  const { hub, repository, load } = await hubWith(t, BERT.files);
  hub.repositories["mirror/lab/other"] = repository;
  assertIsModel(await load({ hubUrl: new URL("/mirror/", hub.url) }, "lab/other"), BERT);
});

test("a hubUrl that cannot be fetched from is refused", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const { host, port } = new URL(hub.url);
  await assert.rejects(load({ hubUrl: "" }), failure("invalid-argument", /^hubUrl.*not a valid URL/));
  await assert.rejects(load({ hubUrl: `localhost:${port}` }), failure("invalid-argument", /http or https/));
  await assert.rejects(load({ hubUrl: `http://me:secret@${host}` }), failure("invalid-argument", /^(?!.*secret)/));
});

test("naturelm-8x7b reads its own repository unless told another", async (t) => {
  const model = recordedModel("naturelm-8x7b {}");
  const { hub, load } = await hubWith(t, model.files);
  assertIsModel(await load({ from: "lab/model" }, "naturelm-8x7b"), model);
  hub.repositories["microsoft/NatureLM-8x7B"] = hub.repositories["lab/model"];
  delete hub.repositories["lab/model"];
  assertIsModel(await load({}, "naturelm-8x7b"), model);
});

test("a failed request for a model's own file is not taken for a folder without a tokenizer", async (t) => {
  const { hub, load } = await hubWith(t, PRESET_FILES["smi-ted"]);
  assert.equal((await load({ cache: false })).preset, "smi-ted");
  hub.intercept = ({ file }, response) => file === "bert_vocab_curated.txt" && response.writeHead(400).end();
  await assert.rejects(load(), failure("network", /bert_vocab_curated\.txt: HTTP 400/));
});

test("a name with no owner is an error, and sends neither itself nor the token to the hub", async (t) => {
  const { hub, repository, load } = await hubWith(t, GPT2.files);
  hub.repositories["my-model"] = repository;
  for (const [name, message] of [
    ["esm-2", /the nearest preset is "esm2"/],
    ["naturelm", /the nearest preset is "naturelm-/],
    ["my-model", /not a preset, a folder, a URL or a hub id such as "owner\/name"/],
  ])
    await assert.rejects(load({ token: "secret" }, name), failure("invalid-argument", message));
  assert.deepEqual(hub.requests, []);
});

for (const [first, files] of [
  ["a redirect", GPT2.files],
  ["a missing file", { ...recordedModel("bert by model type").files }],
]) {
  test(`a push after the first reply, ${first}, mixes no two commits`, async (t) => {
    const { hub, repository, load } = await hubWith(t, files);
    const before = await load({ cache: false });
    hub.requests.length = 0;
    hub.intercept = () => void (hub.requests.length > 1 && (repository.revisions.main = STORED.files));
    const during = await load();
    assert.deepEqual(during.encode(GPT2.text), before.encode(GPT2.text));
    assert.equal(hub.requests.filter(({ path }) => path.includes("/resolve/main/")).length, 1);
    assertIsModel(await load(), STORED);
  });
}

test("files that are asked for together come from one commit too", async (t) => {
  const model = recordedModel("naturelm-8x7b {}");
  const { hub, repository, load } = await hubWith(t, model.files);
  hub.intercept = () => void (hub.requests.length > 1 && (repository.revisions.main = {}));
  assertIsModel(await load({ from: "lab/model" }, "naturelm-8x7b"), model);
});

test("a mirror that names no commit, or something else as one, is asked for the revision", async (t) => {
  const { hub, load } = await hubWith(t, {});
  for (const headers of [{}, { "x-repo-commit": "../other" }]) {
    hub.intercept = ({ file }, response) =>
      response.writeHead(file in GPT2.files ? 200 : 404, headers).end(GPT2.files[file]);
    assertIsModel(await load({ cache: false }), GPT2);
  }
  assert.ok(hub.requests.every(({ path }) => path.includes("/resolve/main/")));
});

for (const [status, code, reason, options] of [
  [401, "RepoNotFound", "no-repository", ["token"]],
  [403, "GatedRepo", "gated", ["token"]],
  [404, "RevisionNotFound", "no-revision", []],
  [400, "BadRequest", "server", []],
  [429, "", "rate-limit", ["token"]],
  [503, "", "server", []],
]) {
  test(`a ${status} has the hub's own words, the reason ${reason}, and its options as data`, async (t) => {
    const { hub, load } = await hubWith(t, BERT.files);
    const headers = { "x-error-code": code, "x-error-message": 'Closed for "works"', "retry-after": "0" };
    hub.intercept = (_, response) => response.writeHead(status, headers).end();
    const error = await load().catch((error) => error);
    assert.ok(error.message.includes(String.raw`HTTP ${status} "Closed for \"works\""`), error.message);
    assert.deepEqual([error.reason, error.advice.flatMap((part) => part.option ?? [])], [reason, options]);
  });
}

test("a rate limit's wait is kept if it is short, and told at once if it is long", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const limited = (ratelimit) => (_, response) => response.writeHead(429, { ratelimit }).end();
  hub.intercept = limited('"api";r=7;t=999, "resolvers";r=0;t=142');
  await assert.rejects(load(), failure("network", /rate limit.*; try again in 142 seconds, or pass token$/));
  assert.equal(hub.requests.length, 1);
  hub.intercept = (...call) => hub.requests.length === 2 && limited('"resolvers";r=0;t=0')(...call);
  assertIsModel(await load(), BERT);
});
