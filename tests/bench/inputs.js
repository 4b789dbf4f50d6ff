// Awkward and worst-case inputs, through `encode` and `inspect`, at one megabyte and at ten.
import { loadTokenizer } from "scitok";
import { figure, median, rotated, table, timed } from "./report.js";

const MEGABYTE = 1e6;

export function casesFor({ genome, softMasked, proteins, molecules, headers, models }) {
  const withGaps = genome.replace(/(.{900}).{100}/g, `$1${"N".repeat(100)}`);
  const dna = {
    genome,
    "soft-masked": softMasked,
    "a tenth N": withGaps,
    "one base": "A",
    "tandem repeat": "CAGCAGCAT",
  };
  const odd = { "all [": "[", "all <": "<", "all spaces": " " };
  const prose = { prose: headers.join("\n"), "one letter": "a", ...odd };
  return [
    ["nucel k = 1", ["nucel"], { ...dna, "all [": "[" }],
    ["nucel k = 6", ["nucel", { k: 6 }], { ...dna, "all [": "[" }],
    ["nucleotide-transformer-v2", ["nucleotide-transformer-v2"], { ...dna, "all <": "<" }],
    ["DNABERT-2", [models.dnabert2.files], { ...dna, ...odd }],
    ["esm2", ["esm2"], { proteome: proteins.join(""), ...odd }],
    ["ProtGPT2", [models.protgpt2.files], { proteome: proteins.join(""), "one residue": "A", ...odd }],
    ["smiles", ["smiles"], { molecules: molecules.join("."), ...odd }],
    ["MoLFormer", [models.molformer.files], { molecules: molecules.join("."), ...odd }],
    ["NatureLM 8x7B", [models.naturelm8x7b.files], prose],
    ["NatureLM 1B", [models.naturelm1b.files], prose],
    ["tagged-text", ["tagged-text"], prose],
  ];
}

export const repeatedTo = (length, unit) => unit.repeat(Math.ceil(length / unit.length)).slice(0, length);

/** What `call` gives, or undefined for input that scitok refuses, such as lower case to a model of capitals. */
export function unlessRefused(call) {
  try {
    return call();
  } catch (error) {
    if (error.code !== "lossy") throw error;
    return undefined;
  }
}

async function msFor(call, unit, length) {
  const text = repeatedTo(length, unit);
  const times = [];
  for (let round = 0; round < (length > MEGABYTE ? 3 : 11); round++) {
    const input = rotated(text, 1009 * round);
    times.push((await timed(() => call(input)))[1]);
  }
  return median(times);
}

export async function measureInputs(corpus, only) {
  const row = table("Tokenizer", "Input", "encode, MB/s", "Time at 10 times", "inspect, MB/s", "Time at 10 times");
  for (const [name, [source, options], inputs] of casesFor(corpus)) {
    const tokenizer = await loadTokenizer(source, { onWarning() {}, ...options });
    for (const [kind, unit] of Object.entries(inputs)) {
      if (!new RegExp(only, "i").test(`${name} ${kind}`)) continue;
      const cells = [];
      for (const method of ["encode", "inspect"]) {
        const call = (input) => unlessRefused(() => tokenizer[method](input));
        const [small, large] = [await msFor(call, unit, MEGABYTE), await msFor(call, unit, 10 * MEGABYTE)];
        const verdict = call(repeatedTo(MEGABYTE, unit)) ? "" : " (refused)";
        cells.push(`${figure(1000 / small)}${verdict}`, figure(large / small));
      }
      row(name, kind, ...cells);
    }
    tokenizer.dispose();
  }
}
