import assert from "node:assert/strict";
import { test } from "node:test";
import { failure } from "../support/fixtures.js";
import { recordsOf, samplesOf } from "./support.js";

/** It never ends, so only a refusal ends the test. */
async function* endless(start, part) {
  yield start;
  const chunk = Buffer.alloc(2 ** 20, part);
  for (;;) yield chunk;
}

test("a sequence, a line or a quoted cell over 2^28 characters is refused", async () => {
  const line = `${"A".repeat(2 ** 16 - 1)}\n`;
  await assert.rejects(
    recordsOf(endless(">a\n", line)),
    failure("limit", /record 1 \("a"\).* over the limit of 268435456/),
  );
  await assert.rejects(
    recordsOf(endless("C\n", "C")),
    failure("limit", /line 2: the line is over the limit of 268,435,456/),
  );
  await assert.rejects(
    recordsOf(endless('id,smiles\na,C\n"', line)),
    failure("limit", /line 3: a quote is not closed within/),
  );
  assert.deepEqual(await recordsOf(">a\nAC"), [["a", "AC"]]);
});

test("a row over 2^22 columns is refused", async () => {
  await assert.rejects(samplesOf(`gene${",".repeat(2 ** 22)}\n`), failure("limit", /line 1: .* 4,194,304 columns/));
});

test("a text that never begins is refused", async () => {
  await assert.rejects(recordsOf(endless("", "#\n")), failure("limit", /all blank or comments/));
});
