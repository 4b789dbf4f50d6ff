import assert from "node:assert/strict";
import { test } from "node:test";
import { ScitokError } from "scitok";
import { seeded } from "../support/random.js";
import { A, EXPRESSION_FILES, RECORD_FILES } from "./examples.js";
import { recordsOf, samplesOf } from "./support.js";

const DEBRIS = [
  "",
  "",
  "\n",
  "\r",
  '"',
  ",",
  "\t",
  ";",
  " ",
  "#",
  ">",
  "@",
  "+",
  "//",
  "é",
  "\0",
  "-1",
  "1e9",
  "smiles",
];

test("a file with random edits is read, or refused with a ScitokError", async () => {
  const random = seeded(12);
  const texts = [...Object.values(RECORD_FILES), ...Object.values(EXPRESSION_FILES)].map(({ text }) => text);
  const outcomes = new Set();
  for (let round = 0; round < 1500; round++) {
    let text = random.pick(texts);
    for (let edits = 1 + random.below(4); edits > 0; edits--) {
      const at = random.below(text.length);
      text = text.slice(0, at) + random.pick(DEBRIS) + text.slice(at + random.pick([0, 1, 8, 200]));
    }
    const format = random.pick([undefined, undefined, ...Object.keys(RECORD_FILES)]);
    const column = random.pick([undefined, undefined, "s1"]);
    for (const read of [
      () => recordsOf(text, { format, column }),
      () => samplesOf(text, { column, genes: random.pick([undefined, [A]]) }),
    ]) {
      const error = await read().then(
        () => undefined,
        (error) => error,
      );
      assert.ok(error === undefined || error instanceof ScitokError, `${JSON.stringify(text)}: ${error?.stack}`);
      outcomes.add(error?.code);
    }
  }
  assert.ok(outcomes.has(undefined) && outcomes.has("invalid-input"));
});
