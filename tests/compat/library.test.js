// A program written against the first release sees the same results, or is refused and sees them with `verbatim`.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/run.js";
import { temporaryFolder } from "../loading/setup.js";
import { loadQuietly } from "../support/fixtures.js";
import { startServer } from "../support/server.js";
import { observeModel, observePackage } from "./library.js";
import { assertStillHolds, cacheEntryPath, readRecording, recordedPath } from "./recordings.js";

/** By model, the calls whose released result was wrong. */
const CORRECTED = {
  // Lower case and the digits 1 to 3 are in its alphabet, which `clean` now keeps.
  omnigenome: ["clean"],
};

for (const { model, seen } of readRecording("models")) {
  for (const call of CORRECTED[model.name] ?? []) delete seen[call];
  test(`as released: ${model.name}`, async () => {
    const now = await observeModel(root, model);
    const verbatim = await observeModel(root, { ...model, options: { ...model.options, verbatim: true } });
    for (const call of Object.keys(now)) if (now[call]?.code === "lossy") now[call] = verbatim[call];
    assertStillHolds(now, seen);
  });
}

test("as released: the exports, failures to load, and the readers", async () => {
  const seen = Object.fromEntries(readRecording("package").map(({ call, seen }) => [call, seen]));
  assertStillHolds(await observePackage(root), seen);
});

for (const { entry, preset, options, input, ids } of readRecording("cache")) {
  test(`the release's ${entry} loads with no hub`, async (t) => {
    const hub = await startServer((request) => request.destroy());
    t.after(hub.close);
    const file = cacheEntryPath((process.env.XDG_CACHE_HOME = temporaryFolder(t)), hub.url, preset);
    mkdirSync(path.dirname(file), { recursive: true });
    copyFileSync(recordedPath(entry), file);
    const from = preset && { from: "lab/model" };
    const tokenizer = await loadQuietly(preset ?? "lab/model", {
      ...options,
      ...from,
      hubUrl: hub.url,
      verbatim: true,
    });
    assert.deepEqual([...tokenizer.encode(input)], ids);
  });
}
