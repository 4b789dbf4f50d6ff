// The usual case over the best case: genomes with gaps and soft-masking, and each preset over its quickest relative.
// Both sides of a row get inputs of one length, as strings, on one thread. `--only WORD` runs one row.
import * as scitok from "scitok";
import * as builtin from "scitok/builtin";
import { seeded } from "../support/random.js";
import { figure, flat, rotated, table } from "./report.js";
import { summarize, takeTurns } from "./turns.js";

export const ROUNDS = 41;

/** Upper and lower case by turns, in runs of 100 to 500 bases. */
function halfSoftMasked(genome) {
  const random = seeded(1);
  const runs = [];
  for (let at = 0; at < genome.length; at += runs.at(-1).length) {
    const run = genome.slice(at, at + 100 + random.below(401));
    runs.push(runs.length % 2 === 0 ? run : run.toLowerCase());
  }
  return runs.join("");
}

/** A row is a word, a name, a target, and two sides. A side is `{ entry?, source, options?, inputFor, call }`. */
export function ratiosFor({ genome, proteins, headers, molecules, models }) {
  const whole = ([source, options], text, encodeOptions) => ({
    source,
    options,
    inputFor: (round) => rotated(text, 1009 * round),
    call: (tokenizer, input) => tokenizer.encode(input, encodeOptions),
  });
  const batch = (source) => ({
    source,
    inputFor: (round) => molecules.map((smiles) => flat("CNOScn()"[round % 8] + smiles)),
    call: (tokenizer, input) => tokenizer.encodeBatch(input),
  });
  const tagged = (side, opening, closing) => ({
    ...side,
    inputFor: (round) => flat(opening + side.inputFor(round).slice(0, 200_000) + closing),
  });
  const [k6, transformer] = [["nucel", { k: 6 }], ["nucleotide-transformer-v2"]];
  const withGaps = genome.replace(/(.{9000}).{1000}/g, `$1${"N".repeat(1000)}`);
  const softMasked = halfSoftMasked(genome);
  const lossy = whole(["esm2"], "MKTJ".repeat(400_000));
  return [
    ["gaps", "k = 6, a tenth in runs of 1,000 N, over none", 0.4, whole(k6, withGaps), whole(k6, genome)],
    ["masking", "k = 6, half soft-masked, over upper case", 0.8, whole(k6, softMasked), whole(k6, genome)],
    [
      "clean",
      "nucleotide-transformer-v2 with clean, half soft-masked, over upper case without it",
      0.5,
      whole(transformer, softMasked, { clean: true }),
      whole(transformer, genome),
    ],
    ["smiles", "smiles over MoLFormer", 0.7, batch("smiles"), batch(models.molformer.files)],
    ...["hyenadna", "evo2", "genslm"].map((preset) => [
      preset,
      `${preset} over nucel at k = 1`,
      0.8,
      whole([preset], genome),
      whole(["nucel"], genome),
    ]),
    [
      "galactica",
      "Galactica inside [START_DNA], over tagged-text inside <dna>",
      0.1,
      tagged(whole(["galactica", { from: models.galactica.files }], genome), "[START_DNA]", "[END_DNA]"),
      tagged(whole(["tagged-text"], genome), "<dna>", "</dna>"),
    ],
    [
      "inspect",
      "inspect().ids over encode, esm2 with every fourth residue unknown",
      0.1,
      { ...lossy, call: (tokenizer, input) => tokenizer.inspect(input).ids },
      lossy,
    ],
    ...[
      ["k = 6, half soft-masked", whole(k6, softMasked)],
      ["smiles", batch("smiles")],
      ["esm2, the proteome as one string", whole(["esm2"], proteins.join(""))],
      ["tagged-text, prose", whole(["tagged-text"], headers.join("\n"))],
    ].map(([name, side]) => ["builtin", `scitok/builtin over scitok, ${name}`, 0.9, { ...side, entry: builtin }, side]),
  ];
}

/** Any other name would be taken for a hub id. */
export const canLoad = ({ listPresets }, { source }) =>
  typeof source !== "string" || listPresets().some(({ name }) => name === source);

/** A side, ready for `takeTurns`. */
export async function start(library, { entry = library, source, options, inputFor, call }) {
  const tokenizer = await entry.loadTokenizer(source, { onWarning() {}, ...options });
  return { inputFor, run: (input) => call(tokenizer, input) };
}

export async function measureRatios(corpus, only) {
  const row = table("Word", "Work", "MB/s", "The other, MB/s", "Ratio", "Target");
  for (const [word, name, target, ...sides] of ratiosFor(corpus)) {
    if (!new RegExp(only, "i").test(word)) continue;
    if (!canLoad(scitok, sides[0])) {
      row(word, name, "no such preset", "", "", `${target} (missed)`);
      continue;
    }
    const started = await Promise.all(sides.map((side) => start(scitok, side)));
    const { ms, ratio } = summarize(await takeTurns(started, ROUNDS));
    const kilobytes = [sides[0].inputFor(0)].flat().join("").length / 1000;
    const speeds = ms.map((time) => figure(kilobytes / time));
    row(word, name, ...speeds, figure(ratio), `${target}${ratio < target ? " (missed)" : ""}`);
  }
}
