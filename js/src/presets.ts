import type { Kind } from "./types.js";
import type { LoadOptions, Preset } from "./loading/types.js";

interface PresetEntry {
  kind: Kind;
  description: string;
  options?: readonly (keyof LoadOptions)[];
  needsFiles?: true;
  /** The default for `from`. */
  hubId?: string;
}

const BIN_OPTIONS = ["bins", "minValue", "maxValue", "normalizationFactor", "prependCls", "maxLength"] as const;

// cpp/loaders/load.cpp builds the same names.
const PRESETS = {
  nucel: {
    kind: "dna",
    description: "NucEL: single bases, or k-mers that do not overlap",
    options: ["k", "reservedTokens", "from"],
  },
  "nucleotide-transformer-v2": {
    kind: "dna",
    description: "Nucleotide Transformer v2: 6-mers, and single bases where none fits",
  },
  dnabert: { kind: "dna", description: "DNABERT: overlapping k-mers, cut from a plain sequence", options: ["k"] },
  omnigenome: { kind: "rna", description: "OmniGenome: single bases and dot-bracket structure" },
  "omnigenome-kmer": {
    kind: "rna",
    description: "OmniGenome's k-mer wrapper, over 3UTRBERT's vocabulary",
    options: ["k", "overlap", "t2u", "u2t", "from"],
  },
  esm2: { kind: "protein", description: "ESM-2: one token for each residue" },
  protbert: {
    kind: "protein",
    description: "ProtBERT: one token for each residue of a plain sequence, with U, Z, O and B read as X",
  },
  smiles: {
    kind: "molecule",
    description:
      "One token for each atom, bond or ring label. The ids are scitok's own, and belong to no published model",
  },
  "tagged-text": {
    kind: "text",
    description: "NatureLM's tags, with bytes for prose. The ids are scitok's own, and belong to no published model",
  },
  "naturelm-8x7b": {
    kind: "text",
    description: "NatureLM 8x7B: prose with tagged molecules, proteins, materials, DNA and RNA",
    options: ["legacy", "from"],
    needsFiles: true,
    hubId: "microsoft/NatureLM-8x7B",
  },
  "naturelm-1b": {
    kind: "text",
    description: "NatureLM 1B: tagged text over a Llama 3 vocabulary",
    options: ["dnaSix", "from"],
    needsFiles: true,
  },
  binned: {
    kind: "expression",
    description: "Expression or methylation values in bins of equal width",
    options: BIN_OPTIONS,
  },
  bulkrnabert: {
    kind: "expression",
    description: "BulkRNABert (TCGA): log10(1 + TPM) of 19,062 genes in 64 bins",
    options: BIN_OPTIONS,
  },
} as const satisfies Record<string, PresetEntry>;

export type PresetName = keyof typeof PRESETS;
export type ExpressionPresetName = "binned" | "bulkrnabert";

export const findPreset = (name: unknown): PresetEntry | undefined =>
  typeof name === "string" && Object.hasOwn(PRESETS, name) ? PRESETS[name as PresetName] : undefined;

/** The tokenizers that `loadTokenizer` knows by name. */
export function listPresets(): Preset[] {
  return Object.entries<PresetEntry>(PRESETS).map(([name, { kind, description, needsFiles = false }]) => ({
    name,
    kind,
    description,
    needsFiles,
  }));
}
