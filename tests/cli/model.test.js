import assert from "node:assert/strict";
import path from "node:path";
import { describe, test } from "node:test";
import { writeFiles } from "../loading/setup.js";
import { refuse, startHub } from "../support/hub.js";
import { tokenizerJson, wordLevel } from "../support/small-models.js";
import { folderWith, jsonLines, scitok } from "./support.js";

const idsOf = ({ stdout }) => jsonLines(stdout).map((row) => row.input_ids);
const WORDS = tokenizerJson({ model: wordLevel(["A", "C"]) });

describe("the command's model", { concurrency: 2 }, () => {
  test("HF_ENDPOINT, HF_TOKEN and HF_HUB_OFFLINE are followed, and --set comes before them", async (t) => {
    const hub = await startHub({ "lab/model": { token: "secret", revisions: { main: { "tokenizer.json": WORDS } } } });
    t.after(hub.close);
    const shared = {
      HF_ENDPOINT: hub.url,
      HF_TOKEN: "",
      HF_HOME: "",
      HF_HUB_OFFLINE: "0",
      XDG_CACHE_HOME: folderWith(t),
    };
    const run = (env, more = "") => scitok(`encode -m lab/model${more}`, { input: "C\n", env: { ...shared, ...env } });

    assert.equal((await run({ HF_HUB_OFFLINE: "1" })).status, 1);
    assert.equal(hub.requests.length, 0);
    assert.match((await run({})).stderr, /HF_TOKEN/);
    assert.equal((await run({ HF_TOKEN: "secret" }, " --set token=other")).status, 1);
    assert.deepEqual(idsOf(await run({ HF_TOKEN: "secret\n" })), [[2]]);
    const before = hub.requests.length;
    assert.deepEqual(idsOf(await run({ HF_TOKEN: "secret", HF_HUB_OFFLINE: "TRUE" })), [[2]]);
    assert.equal(hub.requests.length, before);
  });

  test("the token of a login is used, but not for a hub that only --set names", async (t) => {
    const hub = await startHub({ "lab/model": { token: "secret", revisions: { main: { "tokenizer.json": WORDS } } } });
    t.after(hub.close);
    const folders = { HF_HOME: folderWith(t, { token: "secret\n" }), XDG_CACHE_HOME: folderWith(t) };
    const shared = { HF_ENDPOINT: hub.url, HF_TOKEN: "", HF_HUB_OFFLINE: "", ...folders };
    const run = (env, more = "") => scitok(`encode -m lab/model${more}`, { input: "C\n", env: { ...shared, ...env } });
    assert.equal((await run({}, ` --set hubUrl=${hub.url}`)).status, 1);
    assert.equal((await run({ HF_HUB_DISABLE_IMPLICIT_TOKEN: "1" })).status, 1);
    assert.deepEqual(
      hub.requests.map(({ headers }) => headers.authorization),
      [undefined, undefined],
    );
    assert.deepEqual(idsOf(await run({})), [[2]]);
    hub.intercept = (_, response) => refuse(response, 401);
    assert.match((await run({})).stderr, /token is invalid.*hf auth login/);
  });

  test("offline, a model in Python's cache is used", async (t) => {
    const hub = await startHub({});
    t.after(hub.close);
    const home = folderWith(t);
    const [model, commit] = [path.join(home, "hub", "models--lab--model"), "a".repeat(40)];
    writeFiles(path.join(model, "refs"), { main: commit });
    writeFiles(path.join(model, "snapshots", commit), { "tokenizer.json": WORDS });
    const env = {
      HF_ENDPOINT: hub.url,
      HF_HOME: home,
      XDG_CACHE_HOME: home,
      HF_HUB_OFFLINE: "",
      TRANSFORMERS_OFFLINE: "1",
    };
    const run = (more) => scitok(`encode -m lab/model${more}`, { input: "C\n", env });
    assert.deepEqual(idsOf(await run("")), [[2]]);
    assert.deepEqual(idsOf(await run(` --set revision=${commit}`)), [[2]]);
    assert.match((await run(" --set revision=v2")).stderr, /is not in the cache/);
    assert.deepEqual(hub.requests, []);
  });

  test("a hub that cannot be reached is put down to a proxy that Node does not use", async (t) => {
    const hub = await startHub({});
    await hub.close();
    const env = {
      HF_ENDPOINT: hub.url,
      HTTPS_PROXY: hub.url,
      NODE_USE_ENV_PROXY: "",
      HF_HUB_OFFLINE: "",
      HF_HOME: folderWith(t),
    };
    assert.match(
      (await scitok("encode -m lab/model", { env })).stderr,
      /HTTPS_PROXY names a proxy.*NODE_USE_ENV_PROXY=1/,
    );
  });

  test("--set takes lists, with commas or as JSON, and tokens that look like numbers", async () => {
    const words = (...settings) => ["encode", "-m", "custom", ...settings.flatMap((setting) => ["--set", setting])];
    const input = ">a\nA,C\n";
    const listed = await scitok(words("tokens=A,C,0,[CLS]", "unk=0", "prefix=[CLS]", "suffix=0,0"), { input });
    assert.deepEqual(idsOf(listed), [[3, 0, 2, 1, 2, 2]]);
    assert.deepEqual(idsOf(await scitok(words('tokens=["C", ",", "A"]'), { input })), [[2, 1, 0]]);
    assert.match((await scitok(words('tokens=["C"'), { input })).stderr, /--set tokens takes a list/);
  });

  test("a class that the folder defines in Python, and that is not known, is refused", async (t) => {
    const config = '{"tokenizer_class":"OwnTokenizer","auto_map":{"AutoTokenizer":["own.OwnTokenizer",null]}}';
    const cwd = folderWith(t, { "tokenizer.json": WORDS, "tokenizer_config.json": config });
    const { status, stderr } = await scitok("encode -m ./", { cwd, input: "A\n" });
    assert.equal(status, 1);
    assert.match(stderr, /^scitok: .*OwnTokenizer/);
  });

  test("a mistyped name is an error, and no request", async (t) => {
    const hub = await startHub({});
    t.after(hub.close);
    const { stderr } = await scitok("encode -m my-model", { env: { HF_ENDPOINT: hub.url, HF_TOKEN: "secret" } });
    assert.match(stderr, /"my-model" is not a preset/);
    assert.deepEqual(hub.requests, []);
  });

  test("a model for which case has a meaning gets the file's own", async () => {
    assert.deepEqual(idsOf(await scitok("encode -m glm2", { input: ">a\nacgtL\n" })), [[29, 31, 32, 30, 4]]);
    assert.match((await scitok("encode -m saprot", { input: ">a\nMdEv\n" })).stderr, /^1 record, 4 tokens, no notices/);
  });
});
