import { SOURCE } from "../loading/options.js";
import { OWN_RULE, OWN_TOKENS, smilesTokens } from "./own-vocabulary.js";
import { BERT } from "./parts.js";
import type { LoadedFolder, PresetEntry, Rule } from "./rule.js";

const reactionBert = (dialect: "arrow" | "extended"): Rule => ({
  ...BERT,
  vocabularyFile: "vocab.txt",
  splitters: [{ type: "Smiles", dialect }],
  model: { type: "WordLevel" },
});
const isReactionBert = (folder: LoadedFolder): boolean => folder.needsSpaces && folder.has("[CLS]", ">>", "Br");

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
    rule: () => ({ ...OWN_RULE, tokens: [...OWN_TOKENS, ...smilesTokens()] }),
  },
  /**
   * @trap Its folder alone loads as BERT, which reads `C` as `c`. Drops what its pattern cannot match
   * @checked Its authors' code and files
   */
  rxnfp: {
    title: "RXNFP",
    summary: "one token for each atom, bond or ring label of a reaction",
    kind: "molecule",
    options: { from: SOURCE },
    isNeededBy: isReactionBert,
    rule: reactionBert("extended"),
  },
  /**
   * @trap As RXNFP. DeepChem's `SmilesTokenizer` is the same: pass its folder as `from`
   * @checked Its authors' code and files
   */
  rxnmapper: {
    title: "RXNMapper",
    summary: "as RXNFP, and the same as DeepChem's SmilesTokenizer",
    kind: "molecule",
    options: { from: SOURCE },
    isNeededBy: isReactionBert,
    rule: reactionBert("arrow"),
  },
  /**
   * @trap `<MASK>` in the text is not found: use the `mask` option. Its unknown token is `?`
   * @checked Its authors' code and file
   */
  chemformer: {
    title: "Chemformer",
    summary: "SMILES and property tokens, cut by the pattern in its vocabulary's file",
    kind: "molecule",
    options: { from: SOURCE },
    file: "bart_vocab_downstream.json",
    rule: { pythonClass: "ChemformerTokenizer" },
  },
  /**
   * @trap An unknown atom becomes `<pad>`, with a notice
   * @checked Its authors' code and file
   */
  "smi-ted": {
    title: "SMI-TED",
    summary: "one token for each atom, bond or ring label",
    kind: "molecule",
    options: { from: SOURCE },
    file: SMI_TED_FILE,
    rule: {
      vocabularyFile: SMI_TED_FILE,
      roles: { cls: "<bos>", sep: "<eos>", pad: "<pad>", mask: "<mask>" },
      unknown: "<pad>",
      splitters: [{ type: "Smiles" }],
      model: { type: "WordLevel" },
      opening: ["<bos>"],
      closing: ["<eos>"],
      pair: { type: 1 },
    },
  },
} satisfies Record<string, PresetEntry>;
