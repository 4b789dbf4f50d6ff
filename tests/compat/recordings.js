// Where the recordings are, and how a later build is held against them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";

export const recordedPath = (name) => new URL(`recorded/${name}`, import.meta.url);

export const readRecording = (name) =>
  readFileSync(recordedPath(`${name}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function withoutAddedFields(now, then) {
  if (Array.isArray(now) && Array.isArray(then)) return now.map((item, i) => withoutAddedFields(item, then[i]));
  if (!isObject(now) || !isObject(then) || "throws" in now) return now;
  return Object.fromEntries(Object.keys(then).map((key) => [key, withoutAddedFields(now[key], then[key])]));
}

/** An object may have gained fields. All else must be as it was. */
export const assertStillHolds = (now, then) => assert.deepEqual(withoutAddedFields(now, then), then);

/** Where the entry for "lab/model" lies in a cache, by the rule of docs/loading.md. */
export function cacheEntryPath(home, hubUrl, preset = "") {
  const key = `${hubUrl}/lab/model/resolve/main/snapshot-${preset}`;
  return path.join(home, "scitok", "scitok-hub-1", createHash("sha256").update(key).digest("hex"));
}
