import {
  BERT,
  BERT_ROLES,
  BERT_TOKENS,
  byteToken,
  ESM,
  ESM_RESIDUES,
  ESM_TOKENS,
  framedPairs,
  inline,
  kmers,
  NOTHING_INLINE,
  numbered,
  T_AS_U,
  UPPERCASE,
  wholeNumber,
  words,
} from "./parts.js";
import type { PresetEntry } from "./entry.js";
import type { Spec } from "./spec.js";

const nucleotideTransformer = (tokens: string[], maxLength: number): Spec => ({
  tokens,
  roles: { unk: "<unk>", pad: "<pad>", mask: "<mask>", cls: "<cls>" },
  inline: [],
  model: { type: "LongestMatch" },
  opening: ["<cls>"],
  maxLength,
});
const sixMersAndBases = (): string[] => [...kmers("ATCG", 6), ..."ATCGN"];
const firstNucleotideTransformer = (maxLength: number): Spec =>
  nucleotideTransformer([...words("<unk> <pad> <mask> <cls>"), ...sixMersAndBases(), "<eos>", "<bos>"], maxLength);

const hyenaDna = (): Spec => ({
  tokens: [...words("[CLS] [SEP] [BOS] [MASK] [PAD] [RESERVED] [UNK]"), ..."ACGTN"],
  roles: { ...BERT_ROLES, bos: "[BOS]", eos: "[SEP]" },
  model: { type: "Characters" },
  ...framedPairs([], ["[SEP]"]),
  padsLeft: true,
});

const evo = (): Spec => ({
  tokens: numbered(512, (id) => (id < 128 ? String.fromCharCode(id) : id < 256 ? byteToken(id) : `<unused_${id}>`)),
  roles: { eos: "\0", pad: "\x01" },
  inline: [],
  model: { type: "Bytes" },
  decoders: [{ type: "ByteFallback" }],
});

const gpn = (): Spec => ({
  tokens: [...words("[PAD] [MASK] [UNK]"), ..."acgt"],
  roles: { pad: "[PAD]", mask: "[MASK]", unk: "[UNK]" },
  normalizers: [{ type: "Lowercase" }],
  model: { type: "Characters", skips: "space" },
});

const GENERATOR_TAGS = words(
  "oov s /s pad mask bog eog bok eok + - cds pseudo tRNA rRNA ncRNA miscRNA " +
    "mam vrt inv pln fng prt arc bct mit plt plm vir sp0 sp1 sp2",
).map((name) => `<${name}>`);

const GLM2_MARKS = words("<+> <-> <mask> <sep>");
const GLM2_TOKENS = [...ESM_TOKENS, ...ESM_RESIDUES, ..."atcg", ...GLM2_MARKS];

const GENSLM_CODONS =
  "GGC GCC ATC GAC GAA ATG GTG CTG GTC GCG GAT AAA GGT AAG GAG ACC AAC GTT ATT GCA CTC CGC GCT CAG CCG TTC GTA TCG " +
  "GGA AAT TAC CTT TTG ACG TCC GGG AGC CCC ACA ACT TCT TTA CGT TAT CAA CGG TTT CAC CCT CCA TGG ATA TCA TGC AGT AGA " +
  "CAT TGT CTA AGG TAA CGA TGA TAG";

export const DNA = {
  /**
   * @trap Each stretch between special tokens gets a `[CLS]`, so mask with the `mask` option. At k = 1, ids 7 to 10 have no token
   * @checked Its class, and a folder saved by it
   */
  nucel: {
    kind: "dna",
    options: { k: wholeNumber(1, 8), reservedTokens: wholeNumber(0, 65535) },
    files: { pythonClass: "NucEL_Tokenizer", overlay: () => ({}) },
    spec: ({ k = 1, reservedTokens = 16 }) => ({
      tokens: [
        ...BERT_TOKENS,
        ...["[BOS]", "[EOS]"],
        // With k = 1 the reference lists the bases twice, and the later ids win.
        ...Array.from("ACGT", (base) => (k === 1 ? null : base)),
        ...kmers("ACGT", k),
        ...numbered(reservedTokens, (number) => `[RESERVED_${number}]`),
      ],
      roles: { ...BERT_ROLES, bos: "[BOS]", eos: "[EOS]" },
      normalizers: [UPPERCASE],
      model: { type: "KmerOrSingle", k, singles: "ACGT" },
      opening: ["[CLS]"],
      clsPerSegment: true,
      maxLength: 2048,
    }),
  },
  /**
   * @trap An N shifts all later 6-mers
   * @checked transformers, over files whose hashes match the hub's
   */
  "nucleotide-transformer-v2": {
    kind: "dna",
    spec: () => nucleotideTransformer([...words("<unk> <pad> <mask> <cls> <eos> <bos>"), ...sixMersAndBases()], 2048),
  },
  /**
   * @trap Takes a plain sequence, and cuts the k-mers itself. One N makes k tokens unknown
   * @checked transformers, over its authors' vocabulary
   */
  dnabert: {
    kind: "dna",
    options: { k: wholeNumber(3, 6) },
    isKnownByTokens: true,
    spec: ({ k = 6 }) => ({
      ...BERT,
      tokens: [...BERT_TOKENS, ...kmers("ATCG", k)],
      ...NOTHING_INLINE,
      model: { type: "Kmers", k, step: 1, tail: "dropped" },
      maxLength: 512,
    }),
  },
  /** @trap As v2, with other ids */
  "nucleotide-transformer-v1": {
    kind: "dna",
    spec: () => firstNucleotideTransformer(1000),
  },
  /** @trap The model takes a multiple of 128 tokens, to which `encodeTensors` pads */
  "nucleotide-transformer-v3": {
    kind: "dna",
    spec: {
      tokens: [...words("<unk> <pad> <mask> <cls> <eos> <bos>"), ..."ATCGN"],
      expects: { tokenMultiple: 128 },
      roles: { ...ESM.roles, bos: "<bos>" },
      normalizers: [UPPERCASE],
      model: { type: "Characters" },
    },
  },
  /** @trap An N shifts all later 6-mers */
  agront: {
    kind: "dna",
    spec: () => firstNucleotideTransformer(1024),
  },
  /** @trap Pads on the left. Each checkpoint has its own limit */
  hyenadna: { kind: "dna", spec: hyenaDna },
  /** @trap Pads on the left */
  caduceus: {
    kind: "dna",
    spec: () => ({ ...hyenaDna(), normalizers: [UPPERCASE], maxLength: 131072 }),
  },
  /** @trap Nothing is unknown, and lower case has ids of its own */
  evo: { kind: "dna", spec: evo },
  /** @trap As Evo */
  evo2: { kind: "dna", spec: evo },
  /** @trap A tail of under six bases is one `<oov>`, as is a 6-mer with an N. Pads on the left */
  generator: {
    kind: "dna",
    spec: () => ({
      tokens: [...GENERATOR_TAGS, ...kmers("ATCG", 6)],
      roles: { unk: "<oov>", bos: "<s>", eos: "</s>", pad: "<pad>", mask: "<mask>" },
      inline: inline(GENERATOR_TAGS),
      model: { type: "LetterRuns", k: 6 },
      opening: ["<s>"],
      padsLeft: true,
      maxLength: 16384,
    }),
  },
  /** @trap N is unknown. `decode` gives lower case */
  gpn: { kind: "dna", spec: gpn },
  /** @trap As GPN */
  plantcaduceus: { kind: "dna", spec: gpn },
  /** @trap In a string, upper case is protein and lower case is DNA: `ACGT` is four residues */
  glm2: {
    kind: "dna",
    recognizes: (folder) =>
      folder.size === GLM2_TOKENS.length && GLM2_TOKENS.every((token, id) => folder.idOf(token) === id),
    spec: {
      tokens: GLM2_TOKENS,
      roles: { ...ESM.roles, sep: "<sep>" },
      inline: inline([...ESM_TOKENS, ...GLM2_MARKS]),
      model: { type: "Characters" },
      maxLength: 4096,
    },
  },
  /** @trap The ids are indices for its one-hot coding. Any other byte is read as A, with a notice, and `.` is an error */
  enformer: {
    kind: "dna",
    spec: {
      tokens: [..."ACGTN"],
      unknown: "A",
      normalizers: [{ type: "Substitute", letters: "acgtn", substitutes: "ACGTN" }],
      model: { type: "Bytes", refuses: "." },
      maxLength: 196608,
      expects: { letters: 196608 },
    },
  },
  /** @trap Codons count from the first base, and leftover bases are one `[UNK]` */
  genslm: {
    kind: "dna",
    ownFile: "codon_wordlevel_69vocab.json",
    isKnownByTokens: true,
    spec: {
      tokens: words(`[UNK] [CLS] [SEP] [PAD] [MASK] ${GENSLM_CODONS}`),
      roles: BERT_ROLES,
      normalizers: [UPPERCASE],
      model: { type: "Kmers", k: 3, tail: "unknown" },
      maxLength: 2048,
    },
  },
  /** @trap Leftover bases and N are errors. `decode` gives U for T */
  calm: {
    kind: "dna",
    spec: () => ({
      ...ESM,
      tokens: [...ESM_TOKENS, ...kmers("AUCG", 3), "<mask>"],
      unknown: null,
      normalizers: [T_AS_U],
      model: { type: "Kmers", k: 3, tail: "refused" },
    }),
  },
} satisfies Record<string, PresetEntry>;
