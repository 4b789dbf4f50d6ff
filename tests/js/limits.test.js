import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { failure, loadQuietly } from "../support/fixtures.js";
import { tokenizerJson } from "../support/small-models.js";

const esm2 = await loadQuietly("esm2");

function inOwnProcess(flags, main) {
  const source = `import { loadTokenizer } from "scitok"; console.log(JSON.stringify(await (${main})(loadTokenizer)));`;
  return JSON.parse(
    execFileSync(process.execPath, [...flags, "--input-type=module", "-e", source], {
      cwd: new URL(".", import.meta.url),
    }),
  );
}

test("what is past a limit is refused", async () => {
  const huge = new Uint8Array(2 ** 28 + 1);
  assert.throws(() => esm2.encode("L".repeat(2 ** 28 + 1)), failure("limit", /268,435,456/));
  assert.throws(() => esm2.encodeBatch(["L", huge]), failure("limit", /inputs\[1\]/));
  assert.throws(() => esm2.encodeBatch(Array(5).fill(huge.subarray(1))), failure("limit", /batch/));
  assert.throws(() => esm2.decode(huge), failure("limit"));
  assert.throws(() => esm2.encode("L", { padding: "max_length", maxLength: 2 ** 31 - 1 }), failure("limit", /padding/));
  await assert.rejects(loadTokenizer({ "tokenizer.json": huge }), failure("limit", /tokenizer\.json/));
  await assert.rejects(
    loadTokenizer({ "vocab.txt": "[CLS]" + "\n".repeat(2 ** 22 + 1) }),
    failure("limit", /vocab\.txt/),
  );
  await assert.rejects(loadTokenizer({ "vocab.txt": `[CLS]\n${"a".repeat(4097)}` }), failure("limit", /vocab\.txt/));
  await assert.rejects(loadTokenizer("binned", { bins: 2 ** 30 }), failure("invalid-argument", /bins/));
  assert.deepEqual([...esm2.encode("LA")], [0, 4, 5, 2]);
});

test("running out of memory is an error, after which small inputs work", () => {
  // 64 MB of module memory.
  const outcomes = inOwnProcess(["--wasm-max-mem-pages=1024"], async (loadTokenizer) => {
    const tokenizer = await loadTokenizer("esm2");
    const attempts = [
      () => tokenizer.encode("L".repeat(1e8)),
      // These fit, but their ids do not: of one byte each for plain letters, and else of four.
      () => tokenizer.encode("L".repeat(4e7)),
      () => tokenizer.encode(`${"L".repeat(2e7)}<mask>`),
      () => tokenizer.inspect("L".repeat(6e6)),
      () => loadTokenizer({ "vocab.txt": new Uint8Array(1e8) }),
    ];
    const results = [];
    for (const attempt of attempts) {
      const error = await (async () => void (await attempt()))().catch((thrown) => thrown);
      results.push([error?.name, error?.code, tokenizer.encode("LA").join(), tokenizer.encode("L".repeat(5e6)).length]);
    }
    return results;
  });
  assert.deepEqual(outcomes, Array(5).fill(["ScitokError", "limit", "0,4,5,2", 5e6 + 2]));
});

test("forgotten tokenizers and long use fit in a small memory", () => {
  // Together these tokenizers would take several times the 128 MB.
  const ids = inOwnProcess(["--wasm-max-mem-pages=2048"], async (loadTokenizer) => {
    let tokenizer;
    for (let i = 0; i < 1000; i++) tokenizer = await loadTokenizer("nucel", { k: 6 });
    for (let i = 0; i < 2000; i++) tokenizer.inspect("acgtac".repeat(20_000 + i));
    return [...tokenizer.encode("AAAAAC")];
  });
  assert.deepEqual(ids, [2, 12]);
});

test("a megabyte of one character goes through every model without recursion", async () => {
  const models = [
    { type: "BPE", vocab: { a: 0, aa: 1 }, merges: ["a a"] },
    { type: "BPE", vocab: { a: 0, aa: 1, aaa: 2 }, merges: ["a a", "aa a", "a aa"] },
    {
      type: "Unigram",
      unk_id: 0,
      vocab: [
        ["?", 0],
        ["aa", -1],
      ],
    },
    {
      type: "WordPiece",
      unk_token: "?",
      continuing_subword_prefix: "",
      max_input_chars_per_word: 2e6,
      vocab: { "?": 0, aa: 1 },
    },
  ];
  for (const model of models) {
    const tokenizer = await loadQuietly({ "tokenizer.json": tokenizerJson({ model }) });
    assert.deepEqual(tokenizer.encode("a".repeat(1e6)), new Int32Array(5e5).fill(1), model.type);
  }
});
