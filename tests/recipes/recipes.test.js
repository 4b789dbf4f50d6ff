// Runs each recipe of docs/recipes.md in Chromium, with the real onnxruntime-web and transformers.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { openBrowser, pathOf } from "./browser.js";
import { assertClose, RECORDED } from "./recorded.js";

const codeIn = (text) => /^```js\n(.*?)^```/ms.exec(text)[1];

/** The title of each recipe, and its code after that of its section. */
const RECIPES = readFileSync(pathOf("../../docs/recipes.md"), "utf8")
  .split(/^## /m)
  .flatMap((section) => {
    const [start, ...recipes] = section.split(/^### /m);
    return recipes.map((recipe) => [recipe.split("\n")[0], codeIn(start) + codeIn(recipe)]);
  });

/** Each takes the arguments of a recipe's calls of `console.log`. */
const CHECKS = {
  "Embed proteins"([[first, second]]) {
    assertClose(first, RECORDED.means.MKTAY);
    assertClose(second, RECORDED.means.MA);
  },
  "Scan all substitutions": ([score]) => assertClose(score, [RECORDED.scan[20]]),
  "Run both alleles of a variant": ([logged]) =>
    assert.deepEqual(logged, [
      [2, 7, 33],
      [2, 4],
      [2, 2],
    ]),
  "Run a file in windows": (logged) =>
    assert.deepEqual(logged, [
      ["short", 0, 2, [1, 4, 4]],
      ["long", 0, 1022, [1, 1024, 4]],
      ["long", 894, 1500, [1, 608, 4]],
    ]),
  "Fill a mask"([[sequence, score]]) {
    assert.equal(sequence, `MK${RECORDED.filled.token}AY`);
    assertClose([score], [RECORDED.filled.score]);
  },
  "Show a sequence as it is generated"(logged) {
    const bases = RECORDED.generated.GA.slice(2, 6).map((id) => "ACGTN"[id - 7]);
    assert.deepEqual(logged.flat(), ["GA", ...bases, ""]);
  },
  "Encode an antibody's two chains"([logged]) {
    // ProtBERT's ids, with [CLS] as 2 and [SEP] as 3.
    const [E, V, Q, D, I] = [9, 8, 18, 14, 11];
    const ids = [...[2, E, V, Q, 3, D, I, Q, 3], ...[2, Q, V, Q, 3, E, I, 3, 0]];
    assert.deepEqual(logged, [ids, [...("000001111" + "000001110")].map(Number)]);
  },
  "Put a model's scores back on atoms": ([[scores]]) => assert.deepEqual(scores, [0.5, 0.25, 2, 4]),
};

const browser = await openBrowser({
  "/proteins.fasta.gz": gzipSync(`>short\nmk\n>long\n${"L".repeat(1500)}\n`),
  ...Object.fromEntries(RECIPES.map(([, code], index) => [`/recipe${index}.js`, code])),
});
after(browser.close);

async function logsOf(url) {
  const calls = [];
  console.log = (...values) => calls.push(values.map((value) => (ArrayBuffer.isView(value) ? [...value] : value)));
  await import(url);
  return calls;
}

for (const [index, [title]] of RECIPES.entries())
  test(title, async () => CHECKS[title](await browser.withPage((page) => page.evaluate(logsOf, `/recipe${index}.js`))));

test("every check has its recipe", () => assert.deepEqual(Object.keys(CHECKS), [...new Map(RECIPES).keys()]));
