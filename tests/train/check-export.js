// Holds exported folders against AutoTokenizer itself, which the tests cannot count on having:
//   node tests/train/check-export.js --python PYTHON [--python PYTHON]... [FOLDER...]
// It exports every preset that needs no files, a tokenizer of each method of training, and each FOLDER. Each PYTHON
// needs transformers. transformers.js comes from tests/recipes.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { listPresets, loadTokenizer } from "scitok";
import { exportTokenizer } from "scitok/train";
import { seeded, SMILES_PARTS } from "../support/random.js";
import { idsOf, textsFor } from "./export-cases.js";
import { train } from "./support.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { python: { type: "string", multiple: true, default: [] } },
});
const { AutoTokenizer, env } = createRequire(new URL("../recipes/", import.meta.url))("@huggingface/transformers");
env.allowRemoteModels = false;

const root = mkdtempSync(path.join(tmpdir(), "scitok-export-"));
process.on("exit", () => rmSync(root, { recursive: true }));

const random = seeded(1);
const presets = listPresets().flatMap(({ name, needsFiles }) => (needsFiles ? [] : name));
const sources = {
  ...Object.fromEntries(
    [...presets, ...positionals].map((name) => [name, () => loadTokenizer(name, { verbatim: true, onWarning() {} })]),
  ),
  bpe: () => train([random.text("ACGT", 9000)], { vocabSize: 500 }),
  kmers: () => train(["ACGT"], { method: "kmers", k: 5 }),
  atoms: () => train([random.text(SMILES_PARTS, 300)], { method: "atoms" }),
};

const exported = [];
for (const [name, open] of Object.entries(sources)) {
  try {
    const tokenizer = await open();
    const files = exportTokenizer(tokenizer);
    const folder = path.join(root, String(exported.length));
    mkdirSync(folder);
    for (const [file, text] of Object.entries(files)) writeFileSync(path.join(folder, file), text);
    const texts = textsFor(tokenizer, 200);
    exported.push({ name, folder, texts, rows: texts.map((text) => idsOf(tokenizer, text)) });
  } catch (error) {
    if (error.name !== "ScitokError") throw error;
    console.log(`${name}: ${error.message}`);
  }
}

function compare(library, results) {
  let agreeing = 0;
  for (const [index, { name, texts, rows }] of exported.entries()) {
    const wrong = texts.filter((_, i) => !isDeepStrictEqual(results[index][i], rows[i]));
    const [shortest] = wrong.sort((a, b) => a.length - b.length);
    if (shortest === undefined) agreeing++;
    else {
      const plain = wrong.filter((text) => /^[ -~\n\t]*$/.test(text)).length;
      console.log(
        `${library}, ${name}: ${wrong.length} texts differ (${plain} in plain ASCII), such as ${JSON.stringify(shortest)}`,
      );
    }
  }
  console.log(`${library}: ${agreeing} of ${exported.length} agree`);
  if (agreeing < exported.length) process.exitCode = 1;
}

async function compareWith(library, open) {
  const results = [];
  for (const { folder, texts } of exported) results.push(texts.map(await open(folder)));
  compare(library, results);
}

await compareWith("scitok", async (folder) => {
  const tokenizer = await loadTokenizer(folder);
  return (text) => idsOf(tokenizer, text);
});
await compareWith("transformers.js", async (folder) => {
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  // It gives no id where the others fail.
  return (text) => [tokenizer.encode(text)].find((ids) => !ids.includes(undefined)) ?? null;
});
for (const python of values.python) {
  const script = fileURLToPath(new URL("auto_tokenizer.py", import.meta.url));
  const options = { input: JSON.stringify(exported), env: { ...process.env, HF_HUB_OFFLINE: "1" }, maxBuffer: 2 ** 28 };
  const { version, results } = JSON.parse(execFileSync(python, [script], options));
  compare(`transformers ${version}`, results);
}
