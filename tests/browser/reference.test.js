// Indexed references in Chromium: as Files, and on another origin whose server shows no header of its answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bgzipped, indexedFasta, serve, twoBit } from "../io/reference-files.js";
import { seeded } from "../support/random.js";
import { startWorker } from "../support/web-worker.js";

test("a region is read by index from a File and from a URL", async (t) => {
  const bases = seeded(6).text("ACGT", 1_000_000);
  const { fasta, fai } = indexedFasta([["chr1", bases]]);
  const { packed, gzi } = bgzipped(fasta, 60_000);
  const data = await serve(t, {
    a: fasta,
    "a.fai": fai,
    b: packed,
    "b.fai": fai,
    "b.gzi": gzi,
    c: twoBit([["chr1", bases]]),
  });

  const { worker } = await startWorker(t, new URL("../io/worker.js", import.meta.url));

  const read = (isInHand) =>
    worker.evaluate(
      async ([url, isInHand]) => {
        const { readRegions } = globalThis;
        const file = async (name) => new File([await (await fetch(`${url}/${name}`)).blob()], name);
        const references = isInHand
          ? [
              { fasta: await file("a"), fai: await file("a.fai") },
              { fasta: await file("b"), fai: await file("b.fai"), gzi: await file("b.gzi") },
              await file("c"),
            ]
          : ["a", "b", "c"].map((name) => `${url}/${name}`);
        const found = [];
        for (const reference of references)
          for await (const { sequence } of readRegions(new Blob(["1\t599950\t600050"]), reference))
            found.push(sequence);
        return found;
      },
      [data.url, isInHand],
    );
  const expected = Array(3).fill(bases.slice(599_950, 600_050));
  assert.deepEqual(await read(false), expected);
  assert.ok(data.sent < bases.length);
  assert.deepEqual(await read(true), expected);
});
