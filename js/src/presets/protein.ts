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
  RARE_RESIDUES_AS_X,
  words,
} from "./parts.js";
import type { PresetEntry } from "./entry.js";
import type { Spec } from "./spec.js";

const THE_TWENTY = "ACDEFGHIKLMNPQRSTVWY";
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
  esm2: { kind: "protein", spec: ESM2 },
  /**
   * @trap U, Z, O and B are read as X, with a notice
   * @checked transformers, over copies of its files
   */
  protbert: {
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
  esm1b: { kind: "protein", spec: ESM2 },
  /** @trap Chains are joined by a vertical bar */
  esmc: {
    kind: "protein",
    spec: { ...ESM, tokens: [...ESM_TOKENS, ...ESM_RESIDUES, ...".-|", "<mask>"], model: { type: "Characters" } },
  },
  /** @trap Each residue comes with its structure letter, or with `#` for none, which `clean` writes */
  saprot: {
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
} satisfies Record<string, PresetEntry>;
