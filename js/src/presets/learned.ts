// The presets whose vocabularies were learned, and so come from a model's files.
import { BOOLEAN } from "../base/checks.js";
import type { LoadedFolder, PresetEntry } from "./entry.js";
import { BERT, framedPairs, keepMatches, RARE_RESIDUES_AS_X, words } from "./parts.js";
import type { Spec } from "./spec.js";

const reactionBert = (dialect: "arrow" | "extended"): Spec => ({
  ...BERT,
  splitters: [keepMatches({ type: "Smiles", dialect })],
  model: { type: "WordLevel" },
});
const isReactionBert = (folder: LoadedFolder): boolean => folder.readsWords && folder.has("[CLS]", ">>", "Br");

const SMI_TED_FILE = "bert_vocab_curated.txt";

const GALACTICA_TAGS = words("DNA SMILES I_SMILES AMINO").flatMap((name) => [`[START_${name}]`, `[END_${name}]`]);
/** Its tokenizer.json cuts at this mark, and removes it. */
const GALACTICA_MARK = "SPL1T-TH1S-Pl3A5E";

export const LEARNED = {
  /**
   * @trap U, Z, O and B are read as X, with a notice
   * @checked Its authors' preparation; a SentencePiece model trained on proteins stood in for its files
   */
  prott5: {
    kind: "protein",
    options: { useFast: BOOLEAN },
    files: {},
    // Trained on residues with spaces between them, its commonest pieces are words of one letter.
    recognizes: (folder) =>
      folder.outline.model?.type === "Unigram" &&
      Array.from("ALGE").every((residue) => (folder.idOf(`▁${residue}`) ?? Infinity) < 16),
    spec: { normalizers: [RARE_RESIDUES_AS_X, { type: "Intersperse", separator: " " }] },
  },
  /**
   * @trap Drops what its pattern cannot match, with a notice
   * @checked Its authors' code and files
   */
  rxnfp: {
    kind: "molecule",
    files: { vocabularyFile: "vocab.txt" },
    recognizes: (folder) => isReactionBert(folder) && folder.modelType !== "albert",
    spec: reactionBert("extended"),
  },
  /**
   * @trap As RXNFP. DeepChem's `SmilesTokenizer` is the same: pass its folder as `from`
   * @checked Its authors' code and files
   */
  rxnmapper: {
    kind: "molecule",
    files: { vocabularyFile: "vocab.txt" },
    recognizes: (folder) => isReactionBert(folder) && folder.modelType === "albert",
    spec: reactionBert("arrow"),
  },
  /**
   * @trap Mask with the `mask` option. Its unknown token is `?`
   * @checked Its authors' code and file
   */
  chemformer: {
    kind: "molecule",
    files: { pythonClass: "ChemformerTokenizer" },
    ownFile: "bart_vocab_downstream.json",
    spec: {},
  },
  /**
   * @trap An unknown atom becomes `<pad>`, with a notice
   * @checked Its authors' code and file
   */
  "smi-ted": {
    kind: "molecule",
    files: { vocabularyFile: SMI_TED_FILE },
    ownFile: SMI_TED_FILE,
    spec: {
      roles: { cls: "<bos>", sep: "<eos>", pad: "<pad>", mask: "<mask>" },
      unknown: "<pad>",
      splitters: [keepMatches({ type: "Smiles" })],
      model: { type: "WordLevel" },
      ...framedPairs(["<bos>"], ["<eos>"]),
    },
  },
  /**
   * @trap See [NatureLM](#naturelm)
   * @checked Its class; Mixtral's config stood in for its own, with `legacy: true`
   */
  "naturelm-8x7b": {
    kind: "text",
    options: { legacy: BOOLEAN },
    files: { pythonClass: "NatureLM8x7BTokenizer", hubId: "microsoft/NatureLM-8x7B" },
    spec: {},
  },
  /**
   * @trap See [NatureLM](#naturelm)
   * @checked Its class, over Llama 3's files and NatureLM's token lists
   */
  "naturelm-1b": {
    kind: "text",
    options: { dnaSix: BOOLEAN },
    spec: {},
    files: { pythonClass: "NatureLM1BTokenizer" },
  },
  /**
   * @trap A sequence is read as prose if its tag is not closed on the same line
   * @checked Its authors' code, over a saved copy of its files
   */
  galactica: {
    kind: "text",
    files: {},
    recognizes: (folder) =>
      folder.has(...GALACTICA_TAGS) && JSON.stringify(folder.outline.splitters).includes(GALACTICA_MARK),
    spec: { preparation: [{ type: "Intersperse", separator: GALACTICA_MARK, tags: GALACTICA_TAGS }] },
  },
} satisfies Record<string, PresetEntry>;
