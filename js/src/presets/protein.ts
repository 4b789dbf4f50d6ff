import { BOOLEAN } from "../base/checks.js";
import {
  BERT,
  BERT_ROLES,
  BERT_TOKENS,
  ESM,
  ESM_RESIDUES,
  ESM_TOKENIZER,
  ESM_TOKENS,
  framedPairs,
  inline,
  words,
} from "./parts.js";
import type { PresetEntry } from "./entry.js";
import type { Spec, Stage } from "./spec.js";

const THE_TWENTY = "ACDEFGHIKLMNPQRSTVWY";
const RARE_RESIDUES_AS_X: Stage = { type: "Substitute", letters: "UZOB", substitutes: "XXXX", loss: "replaced" };
const ESM2: Spec = {
  ...ESM_TOKENIZER,
  tokens: [...ESM_TOKENS, ...ESM_RESIDUES, ...words(". - <null_1> <mask>")],
  maxLength: 1024,
};

export const PROTEIN = {
  /**
   * @trap Its files state no limit
   * @checked transformers, over files whose hashes match the hub's
   */
  esm2: { title: "ESM-2", summary: "one token for each residue", kind: "protein", spec: ESM2 },
  /**
   * @trap U, Z, O and B are read as X, with a notice
   * @checked transformers, over copies of its files
   */
  protbert: {
    title: "ProtBERT",
    summary: "one token for each residue of a plain sequence, with U, Z, O and B read as X",
    kind: "protein",
    isKnownByTokens: true,
    spec: {
      ...BERT,
      tokens: [...BERT_TOKENS, ..."LAGVESIKRDTPNQFYMHCWXUBZO"],
      normalizers: [RARE_RESIDUES_AS_X],
      // BERT's normalizer removes control characters before its model can find them unknown.
      model: { type: "Characters", skips: "space-and-control" },
    },
  },
  /** @trap As ESM-2 */
  esm1b: { title: "ESM-1b", summary: "one token for each residue", kind: "protein", spec: ESM2 },
  /** @trap Chains are joined by a vertical bar */
  esmc: {
    title: "ESM C",
    summary: "one token for each residue, and | between chains",
    kind: "protein",
    spec: { ...ESM, tokens: [...ESM_TOKENS, ...ESM_RESIDUES, ...".-|", "<mask>"], model: { type: "Characters" } },
  },
  /** @trap Each residue comes with its structure letter, or with `#` for none, which `clean` writes */
  saprot: {
    title: "SaProt",
    summary: "one token for each residue with its structure letter, as in MdKv or M#K#",
    kind: "protein",
    spec: () => ({
      ...ESM_TOKENIZER,
      tokens: [
        ...ESM_TOKENS,
        "<mask>",
        ...[...THE_TWENTY, "#"].flatMap((residue) => Array.from("pynwrqhgdlvtmfsaeikc#", (shape) => residue + shape)),
      ],
    }),
  },
  /** @trap X, U, Z and O are unknown */
  amplify: {
    title: "AMPLIFY",
    summary: "one token for each residue, and | between chains",
    kind: "protein",
    spec: {
      tokens: [...words("<pad> <unk> <mask> <bos> <eos>"), ..."|LAGVSERTIDPKQNFYMHWCB"],
      roles: { pad: "<pad>", unk: "<unk>", mask: "<mask>", bos: "<bos>", eos: "<eos>" },
      model: { type: "Characters" },
      opening: ["<bos>"],
      closing: ["<eos>"],
      maxLength: 2048,
    },
  },
  /** @trap X and all other rare residues are unknown */
  tranception: {
    title: "Tranception",
    summary: "one token for each of the twenty residues",
    kind: "protein",
    spec: {
      tokens: [...words("[UNK] [CLS] [SEP] [PAD] [MASK]"), ...THE_TWENTY],
      roles: BERT_ROLES,
      model: { type: "Characters", skips: "space" },
      opening: ["[CLS]"],
      closing: ["[SEP]"],
    },
  },
  /** @trap J and gaps are errors. Mask with the `mask` option */
  tape: {
    title: "TAPE",
    summary: "one token for each residue, in its IUPAC vocabulary",
    kind: "protein",
    spec: {
      tokens: [...words("<pad> <mask> <cls> <sep> <unk>"), ..."ABCDEFGHIKLMNOPQRSTUVWXYZ"],
      roles: { pad: "<pad>", mask: "<mask>", cls: "<cls>", sep: "<sep>", unk: "<unk>" },
      inline: [],
      unknown: null,
      model: { type: "Characters" },
      opening: ["<cls>"],
      closing: ["<sep>"],
    },
  },
  /** @trap It is not ProtBERT, and has no mask token */
  proteinbert: {
    title: "ProteinBERT",
    summary: "one token for each residue",
    kind: "protein",
    spec: {
      tokens: [..."ACDEFGHIKLMNPQRSTUVWXY", ...words("<OTHER> <START> <END> <PAD>")],
      roles: { unk: "<OTHER>", bos: "<START>", eos: "<END>", pad: "<PAD>" },
      inline: [],
      model: { type: "Characters" },
      opening: ["<START>"],
      closing: ["<END>"],
    },
  },
  /** @trap `*` is its mask and `-` its padding, not a stop and a gap. Give the light chain as `pair` */
  ablang2: {
    title: "AbLang-2",
    summary: "an antibody's heavy and light chains, one token for each residue",
    kind: "protein",
    spec: {
      tokens: [..."<MRHKDESTNQCGPAVIFYWL->*X|"],
      roles: { bos: "<", eos: ">", pad: "-", mask: "*" },
      inline: [],
      model: { type: "Characters" },
      ...framedPairs(["<"], [">"], ["|", "<"], 0),
    },
  },
  /** @trap `_` is its mask. X is unknown */
  antiberty: {
    title: "AntiBERTy",
    summary: "one token for each residue of an antibody's chain",
    kind: "protein",
    isKnownByTokens: true,
    spec: {
      ...BERT,
      tokens: [...BERT_TOKENS, ...THE_TWENTY],
      inline: [...inline(BERT_TOKENS), { content: "_", token: "[MASK]" }],
      model: { type: "Characters", skips: "space-and-control" },
      maxLength: 512,
    },
  },
  /**
   * @trap U, Z, O and B are read as X, with a notice
   * @checked Its authors' preparation; a SentencePiece model trained on proteins stood in for its files
   */
  prott5: {
    title: "ProtT5",
    summary: "one token for each residue of a plain sequence, with U, Z, O and B read as X",
    kind: "protein",
    options: { useFast: BOOLEAN },
    files: {},
    // Trained on residues with spaces between them, its commonest pieces are words of one letter.
    recognizes: (folder) =>
      folder.outline.model?.type === "Unigram" &&
      Array.from("ALGE").every((residue) => (folder.idOf(`▁${residue}`) ?? Infinity) < 16),
    spec: { normalizers: [RARE_RESIDUES_AS_X, { type: "Intersperse", separator: " " }] },
  },
} satisfies Record<string, PresetEntry>;
