// Peak memory at one size and at ten times that, and memory over a long life. Each figure has a process of its own.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { figure, table } from "./report.js";

const CHILD = fileURLToPath(new URL("memory-child.js", import.meta.url));

const inChild = (job) => JSON.parse(execFileSync(process.execPath, ["--expose-gc", CHILD], { input: serialize(job) }));

export function measureMemory({ genome, proteins, molecules, headers, models }, only) {
  const isWanted = ([name]) => new RegExp(only, "i").test(name);
  const works = [
    ["nucel k = 1, genome", { source: "nucel", input: genome }],
    ["nucel k = 6, genome", { source: "nucel", options: { k: 6 }, input: genome }],
    ["nucel k = 6, genome, inspect", { source: "nucel", options: { k: 6 }, input: genome, method: "inspect" }],
    ["DNABERT-2, genome as one string", { source: models.dnabert2.files, input: genome }],
    ["ESM-2, proteome", { source: models.esm2.files, input: proteins }],
    ["ProtGPT2, proteome", { source: models.protgpt2.files, input: proteins }],
    ["MoLFormer, SMILES", { source: models.molformer.files, input: molecules }],
    ["NatureLM 1B, prose", { source: models.naturelm1b.files, input: headers }],
  ];
  let row = table(
    "First call in a process",
    "Ids",
    "ms",
    "Peak MB added",
    "ms at 10 times",
    "Peak MB added at 10 times",
  );
  for (const [name, work] of works.filter(isWanted)) {
    const [small, large] = [1, 10].map((times) => inChild({ job: "peak", times, ...work }));
    row(name, small.ids.toLocaleString("en"), ...[small.ms, small.megabytes, large.ms, large.megabytes].map(figure));
  }

  const lives = [
    [
      "A million encode calls, DNABERT-2, all different",
      { job: "calls", source: models.dnabert2.files, input: genome },
    ],
    ["Ten thousand tokenizers loaded and forgotten, nucel k = 6", { job: "loads", source: "nucel", options: { k: 6 } }],
  ];
  row = table("Resident MB after", "A fifth", "Two", "Three", "Four", "All");
  for (const [name, work] of lives.filter(isWanted)) row(name, ...inChild(work).map(figure));
}
