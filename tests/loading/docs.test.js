// Runs the examples of docs/loading.md, with a mock hub and small models in place of the real ones.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { specOf } from "scitok";
import { BERT, hubWith, recordedModel, temporaryFolder, writeFiles } from "./setup.js";

const AsyncFunction = (async () => {}).constructor;
const page = readFileSync(new URL("../../docs/loading.md", import.meta.url), "utf8");

test("the examples in docs/loading.md run", async (t) => {
  const { hub, repository, load } = await hubWith(t, BERT.files);
  hub.repositories["zhihan1996/DNABERT-2-117M"] = repository;
  hub.repositories["my-lab/private-model"] = { token: "secret", revisions: { "v1.2": BERT.files } };
  const [before, folder] = [process.cwd(), temporaryFolder(t)];
  writeFiles(path.join(folder, "my-model"), BERT.files);
  writeFiles(path.join(folder, "naturelm"), recordedModel("naturelm-8x7b {}").files);

  const examples = Array.from(page.matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code.replace(/^import .*/gm, ""));
  assert.ok(examples.length > 0);
  const scope = {
    loadTokenizer: (source, options) => load({ ...options, hubUrl: hub.url }, source),
    specOf,
    process: { env: { HF_TOKEN: "secret" } },
    console: { log: t.mock.fn() },
  };
  process.chdir(folder);
  try {
    for (const code of examples) await new AsyncFunction(...Object.keys(scope), code)(...Object.values(scope));
  } finally {
    process.chdir(before);
  }
  assert.match(scope.console.log.mock.calls.at(-1).arguments[0], /^tokenizer\.json: (\d+) of \1 bytes$/);
});
