import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** What PyTorch makes of the tiny models: see record.py. */
export const RECORDED = JSON.parse(readFileSync(new URL("recorded.json", import.meta.url), "utf8"));

export function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  for (const [i, value] of expected.entries())
    assert.ok(Math.abs(actual[i] - value) < 1e-4, `${actual[i]} at ${i} is not ${value}`);
}
