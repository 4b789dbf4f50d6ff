// What the loading tests share.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { filesOf, loadQuietly, suiteNamed } from "../support/fixtures.js";
import { startHub } from "../support/hub.js";

/** A small model's files, with a text and the ids that Python gives for it. */
export function recordedModel(name) {
  const suite = suiteNamed(name);
  const plain = suite.cases.filter(([, options, ids]) => ids && Object.keys(options).length === 0);
  const [text, , ids] = plain.reduce((a, b) => (b[2].length > a[2].length ? b : a));
  return { files: filesOf(suite), text, ids };
}

/** Its tokenizer.json is on the hub's storage server. */
export const BERT = recordedModel("bert over its json");
/** Its vocab.json and merges.txt are fetched side by side. */
export const GPT2 = recordedModel("gpt2");

/** A tiny model and its cache entry in format 1, built by the rule in docs/loading.md. Every release must read it. */
export const STORED = {
  files: {
    "tokenizer_config.json": '{"tokenizer_class":"EsmTokenizer"}',
    "vocab.txt": "<cls>\n<pad>\n<eos>\n<unk>\nA\nC\n<mask>",
  },
  text: "ACCA",
  ids: [0, 4, 5, 5, 4, 2],
  entry: [
    "a7ff86a16db129144a391d6ff6f8ecebed625278a55eebb4c7e5e72235631aa5\n",
    '[{"name":"added_tokens.json"},{"name":"special_tokens_map.json"},',
    '{"name":"tokenizer_config.json","size":34,"etag":"\\"5ee9bf2f4cef45dadfd7ad397341f93e7f64720b\\""},',
    '{"name":"vocab.txt","size":34,"etag":"\\"9129ed1dd5d1412890fc7f65a98bad84e500fbd5\\""}]\n',
    '{"tokenizer_class":"EsmTokenizer"}',
    "<cls>\n<pad>\n<eos>\n<unk>\nA\nC\n<mask>",
  ].join(""),
};

export const assertIsModel = (tokenizer, { text, ids }) => assert.deepEqual([...tokenizer.encode(text)], ids);

export function temporaryFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), "scitok-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeFiles(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content);
  return folder;
}

/** For one test: an empty cache, a hub whose "lab/model" has these files on `main`, and a `load` that uses both. */
export async function hubWith(t, files) {
  const home = (process.env.XDG_CACHE_HOME = temporaryFolder(t));
  const repository = { revisions: { main: { ...files } } };
  const hub = await startHub({ "lab/model": repository });
  t.after(hub.close);
  return {
    hub,
    repository,
    home,
    load: (options, source = "lab/model") => loadQuietly(source, { hubUrl: hub.url, ...options }),
    cachedPaths: () =>
      readdirSync(home, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => path.join(entry.parentPath, entry.name)),
  };
}

/** Promises more than it sends, and hangs up. */
export const cutOff = (response) =>
  response.writeHead(200, { "content-length": 1000 }).write("{", () => response.destroy()) || true;
