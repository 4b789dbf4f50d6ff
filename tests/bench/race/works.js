// The works of the race. Each gives a new input for every round, and who runs it beside us.
import { flat, rotated } from "../report.js";
import { binarySearch, floorFor, singleBases, sixMers } from "./plain.js";

const QUIET = { onWarning() {} };

/** For a model that has a cache: parts of the data that share no record. The first warms up. */
const parts = (records, count) => ({
  rounds: count,
  inputFor: (round) =>
    records.slice((round * records.length) / count, ((round + 1) * records.length) / count).map(flat),
});

const pieces = (text, size) =>
  Array.from({ length: text.length / size }, (_, i) => text.slice(i * size, (i + 1) * size));

export function worksFor({ genome, proteins, headers, molecules, samples, models }, peers) {
  const againstPeers = (name, target, { files, base = files }, inputs) => ({
    name,
    target,
    ...inputs,
    async ours(loadTokenizer) {
      const tokenizer = await loadTokenizer(files, QUIET);
      return (batch) => tokenizer.encodeBatch(batch, { addSpecialTokens: false });
    },
    others: peers.map((peer) => ({ name: peer.name, start: () => peer.load(base) })),
  });
  const againstPlain = (name, target, [preset, options], other, inputs) => ({
    name,
    target,
    ...inputs,
    async ours(loadTokenizer) {
      const tokenizer = await loadTokenizer(preset, { ...QUIET, ...options });
      return (batch) => batch.map((input) => tokenizer.encode(input));
    },
    others: [
      {
        name: other.name,
        givesNoIds: other.givesNoIds,
        start: () => (batch) => batch.map((input) => other.encode(input)),
      },
    ],
  });
  const wholeGenome = { rounds: 32, inputFor: (round) => [rotated(genome, 1009 * round)] };
  const loop = (encode) => ({ name: "plain loop", encode });

  return [
    againstPeers("ESM-2, proteome", 150, models.esm2, {
      rounds: 20,
      inputFor: (round) => proteins.map((protein) => rotated(protein, round)),
    }),
    againstPeers("MoLFormer, 5,000 SMILES", 100, models.molformer, {
      rounds: 8,
      inputFor: (round) => molecules.map((smiles) => flat("CNOScn()"[round] + smiles)),
    }),
    againstPeers("DNABERT-2, 10 kb pieces", 25, models.dnabert2, parts(pieces(genome, 10_000), 8)),
    againstPeers("ProtGPT2, proteome", 8, models.protgpt2, parts(proteins, 8)),
    againstPeers("NatureLM 8x7B, prose", 8, models.naturelm8x7b, parts(headers, 8)),
    againstPeers("NatureLM 1B, prose", 10, models.naturelm1b, parts(headers, 8)),
    againstPlain("nucel k = 1, genome", 2, ["nucel"], loop(singleBases), wholeGenome),
    againstPlain(
      "nucel k = 1, genome",
      0.7,
      ["nucel"],
      { name: "the floor", encode: floorFor(genome.length), givesNoIds: true },
      wholeGenome,
    ),
    againstPlain("nucel k = 6, genome", 5, ["nucel", { k: 6 }], loop(sixMers), wholeGenome),
    againstPlain(
      "bulkrnabert, samples",
      8,
      ["bulkrnabert"],
      { name: "binary search", encode: binarySearch },
      {
        rounds: 400,
        inputFor: (round) => samples.map((values) => Float64Array.from(values, (value) => value * (1 - round / 1e4))),
      },
    ),
  ];
}
