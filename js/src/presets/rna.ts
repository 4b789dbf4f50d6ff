import { BOOLEAN, COUNT, invalidArgument } from "../base/checks.js";
import {
  BERT,
  BERT_ROLES,
  BERT_TOKENS,
  ESM,
  ESM_TOKENIZER,
  ESM_TOKENS,
  kmers,
  NOTHING_INLINE,
  T_AS_U,
  U_AS_T,
  UPPERCASE,
  wholeNumber,
  words,
} from "./parts.js";
import type { PresetEntry } from "./entry.js";

const RNA_FM_LAST_TOKENS = words("<null_1> <null_2> <null_3> <null_4> <mask>");
const MRNA_FM_CODONS =
  "GAG AAG GAA CUG CAG GAU AAA GUG GAC AUG GCC AAC GCU AAU AUC UUC GGA AUU GGC UUU CCA AGC GCA UCU CUC ACC CAA CCU " +
  "UCC ACA UUG GUU CUU UAC ACU CCC UCA GUC GGU CAC AGU UAU AGA CAU GGG UGG UGC AGG UGU AUA CGC UUA GCG CGG CCG GUA " +
  "CUA ACG UCG CGA CGU UGA UAA UAG";

export const RNA = {
  /**
   * @trap Lower case and the digits 1 to 3 are tokens of their own, so `clean` keeps them
   * @checked transformers, over its authors' files
   */
  omnigenome: {
    kind: "rna",
    spec: { ...ESM_TOKENIZER, tokens: [...ESM_TOKENS, ..."ACGTNUacgtnu().*123", "<mask>"] },
  },
  /**
   * @trap Short k-mers at the end are unknown
   * @checked Its class, over 3UTRBERT's files; that the two belong together is an inference
   */
  "omnigenome-kmer": {
    kind: "rna",
    options: { k: wholeNumber(1, 8), overlap: COUNT, t2u: BOOLEAN, u2t: BOOLEAN },
    files: {
      pythonClass: "OmniKmersTokenizer",
      overlay: (spec) => ({ ...spec, roles: {}, opening: undefined, closing: undefined }),
    },
    spec: ({ k = 3, overlap = 0, t2u = true, u2t = false }) => ({
      tokens: [...BERT_TOKENS, ...kmers("AUCG", k)],
      roles: BERT_ROLES,
      opening: ["[CLS]"],
      closing: ["[SEP]"],
      ...NOTHING_INLINE,
      // The reference upper-cases after each swap and nowhere else.
      normalizers: [...(u2t ? [U_AS_T, UPPERCASE] : []), ...(t2u ? [T_AS_U, UPPERCASE] : [])],
      model: {
        type: "Kmers",
        k,
        step: overlap < k ? k - overlap : invalidArgument(`overlap must be less than k, which is ${k}`),
        tail: "unknown",
      },
      maxLength: 512,
    }),
  },
  /**
   * @trap Mask with the `mask` option
   * @checked Its authors' code; the layout was not compared with a checkpoint
   */
  "rna-fm": {
    kind: "rna",
    spec: {
      ...ESM,
      tokens: [...ESM_TOKENS, ..."ACGURYKMSWBDHVN-", ...RNA_FM_LAST_TOKENS],
      inline: [],
      model: { type: "Characters" },
    },
  },
  /** @trap Leftover bases are an error. Mask with the `mask` option */
  "mrna-fm": {
    kind: "rna",
    spec: {
      ...ESM,
      tokens: [...ESM_TOKENS, ...words(MRNA_FM_CODONS), ...RNA_FM_LAST_TOKENS],
      inline: [],
      model: { type: "Kmers", k: 3, tail: "refused" },
    },
  },
  /** @trap Mask with the `mask` option. `decode` gives T for U */
  rinalmo: {
    kind: "rna",
    spec: {
      ...ESM,
      tokens: [...ESM_TOKENS, "<mask>", ..."ACGTIRYKMSWBDHVN-"],
      inline: [],
      normalizers: [UPPERCASE, U_AS_T],
      model: { type: "Characters" },
    },
  },
  /** @trap It is written with T, and N is an error */
  "utr-lm": {
    kind: "rna",
    spec: {
      ...ESM,
      tokens: words("<pad> <eos> <unk> A G C T <cls> <mask> <sep>"),
      roles: { ...ESM.roles, sep: "<sep>" },
      unknown: null,
      model: { type: "Characters", skips: "python-space" },
    },
  },
  /** @trap `decode` gives T for U */
  splicebert: {
    kind: "rna",
    isKnownByTokens: true,
    spec: {
      ...BERT,
      tokens: [...BERT_TOKENS, ..."NACGT"],
      normalizers: [UPPERCASE, U_AS_T],
      model: { type: "Characters", skips: "space-and-control" },
      maxLength: 1024,
    },
  },
  /** @trap Leftover bases are dropped, with a notice */
  codonbert: {
    kind: "rna",
    isKnownByTokens: true,
    spec: () => ({
      ...BERT,
      tokens: [...BERT_TOKENS, ...kmers("AUGC", 3)],
      normalizers: [UPPERCASE, T_AS_U],
      model: { type: "Kmers", k: 3, tail: "dropped" },
      maxLength: 1024,
    }),
  },
} satisfies Record<string, PresetEntry>;
