import assert from "node:assert/strict";
import { test } from "node:test";
import { failure } from "../support/fixtures.js";
import { DAMAGED, LONG_BGZIP, LONG_RECORDS, RECORDS, WHOLE } from "./gzip-cases.js";
import { cutAt, recordsOf } from "./support.js";

for (const [name, bytes] of Object.entries(WHOLE)) {
  test(`${name} is read whole, wherever the stream is cut`, async () => {
    for (let at = 0; at <= bytes.length; at++)
      assert.deepEqual(await recordsOf(cutAt(bytes, [at])), RECORDS, `at ${at}`);
  });
}

test("bgzip with full blocks is read whole", async () => assert.deepEqual(await recordsOf(LONG_BGZIP), LONG_RECORDS));

test("a cut or damaged file is an error, never a short result", async () => {
  for (const [name, bytes] of Object.entries(DAMAGED)) {
    await assert.rejects(recordsOf(bytes), failure("invalid-input", /^the input: the b?gzip data is cut/), name);
  }
});
