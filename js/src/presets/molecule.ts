import { OWN_SMILES, OWN_SPEC, OWN_TOKENS, smilesTokens } from "./own-vocabulary.js";
import { BERT, framedPairs, keepMatches } from "./parts.js";
import type { LoadedFolder, PresetEntry } from "./entry.js";
import type { Spec } from "./spec.js";

const reactionBert = (dialect: "arrow" | "extended"): Spec => ({
  ...BERT,
  splitters: [keepMatches({ type: "Smiles", dialect })],
  model: { type: "WordLevel" },
});
const isReactionBert = (folder: LoadedFolder): boolean => folder.readsWords && folder.has("[CLS]", ">>", "Br");

const SMI_TED_FILE = "bert_vocab_curated.txt";

export const MOLECULE = {
  /**
   * @trap The ids belong to no published model. A rare bracket atom is spelled out, so valid SMILES decodes to itself
   * @checked Its own rules
   */
  smiles: {
    title: "SMILES",
    summary: "one token for each atom, bond or ring label. The ids are scitok's own, and belong to no published model",
    kind: "molecule",
    spec: () => ({ ...OWN_SPEC, ...OWN_SMILES, tokens: [...OWN_TOKENS, ...smilesTokens()] }),
  },
  /**
   * @trap Drops what its pattern cannot match, with a notice
   * @checked Its authors' code and files
   */
  rxnfp: {
    title: "RXNFP",
    summary: "one token for each atom, bond or ring label of a reaction",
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
    title: "RXNMapper",
    summary: "as RXNFP, and the same as DeepChem's SmilesTokenizer",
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
    title: "Chemformer",
    summary: "SMILES and property tokens, cut by the pattern in its vocabulary's file",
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
    title: "SMI-TED",
    summary: "one token for each atom, bond or ring label",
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
} satisfies Record<string, PresetEntry>;
