// Exported files against Hugging Face's Rust library, and against scitok again. check-export.js asks transformers itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets, loadTokenizer } from "scitok";
import { exportTokenizer } from "scitok/train";
import { Tokenizer } from "tokenizers";
import { failure, filesOf, SUITES } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { seeded, SMILES_PARTS } from "../support/random.js";
import { idsOf, textsFor } from "./export-cases.js";
import { train } from "./support.js";

const UNSUPPORTED = {
  nucel: /an opening token for each stretch/,
  dnabert: /k-mers that overlap/,
  "mrna-fm": /leftover bases are an error/,
  "tagged-text": /tags/,
  "naturelm-8x7b": /tags/,
  "naturelm-1b": /tags/,
  galactica: /tags/,
  binned: /bins/,
  bulkrnabert: /bins/,
};

async function assertSameIds(tokenizer) {
  const files = exportTokenizer(tokenizer);
  const rust = Tokenizer.fromString(files["tokenizer.json"]);
  const again = await loadTokenizer(files, { verbatim: true });
  assert.deepEqual([again.kind, again.maxLength], [tokenizer.kind, tokenizer.maxLength]);
  const texts = textsFor(tokenizer, 120);
  for (const [i, text] of texts.entries()) {
    const pair = i % 5 === 0 && idsOf(tokenizer, text, { pair: texts[1] }) ? texts[1] : undefined;
    const ids = idsOf(tokenizer, text, { pair });
    const encoding = await rust.encode(text, pair ?? null).catch(() => undefined);
    assert.deepEqual(encoding?.getIds() ?? null, ids, `Rust: ${JSON.stringify(text)}`);
    assert.deepEqual(idsOf(again, text, { pair }), ids, `scitok: ${JSON.stringify(text)}`);
  }
}

for (const { name } of listPresets()) {
  test(`the preset ${name} is exported with its ids, or refused with the reason`, async () => {
    const tokenizer = await loadPreset(name, { verbatim: true });
    if (name in UNSUPPORTED) assert.throws(() => exportTokenizer(tokenizer), failure("unsupported", UNSUPPORTED[name]));
    else await assertSameIds(tokenizer);
  });
}

test("folders are exported with their ids", async (t) => {
  let exported = 0;
  for (const suite of SUITES.filter(({ preset, files }) => files && !preset)) {
    const tokenizer = await loadTokenizer(filesOf(suite), { ...suite.options, verbatim: true });
    await t.test(suite.name, async () => {
      try {
        await assertSameIds(tokenizer);
        exported++;
      } catch (error) {
        if (error.code !== "unsupported" || !/no way to say/.test(error.message)) throw error;
      }
    });
  }
  assert.ok(exported >= 20, `only ${exported}`);
});

test("trained tokenizers are exported with their ids", async () => {
  const random = seeded(1);
  const bases = [random.text("ACGT", 3000)];
  await assertSameIds(await train(bases, { vocabSize: 200 }));
  await assertSameIds(await train(bases, { method: "kmers", k: 5 }));
  await assertSameIds(await train([random.text("ACDEFGHIKLMNPQ", 3000)], { method: "kmers", k: 2 }));
  await assertSameIds(await train([random.text(SMILES_PARTS, 300)], { method: "atoms" }));
});

test("the config holds the roles, the limit and the side of padding", async () => {
  const config = JSON.parse(exportTokenizer(await loadTokenizer("caduceus"))["tokenizer_config.json"]);
  const { mask_token, model_max_length, padding_side, split_special_tokens } = config;
  assert.deepEqual(
    [mask_token, model_max_length, padding_side, split_special_tokens],
    ["[MASK]", 131072, "left", false],
  );
  assert.throws(() => exportTokenizer({}), failure("invalid-argument"));
});
