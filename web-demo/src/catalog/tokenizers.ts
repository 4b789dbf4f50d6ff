import { listPresets } from "scitok";
import { range } from "../spans.js";
import { capitalized } from "../wording.js";
import { type Tab, tabFor } from "./tabs.js";

/** A tokenizer as the user picked it. `source` is a preset, a hub id, or the name that we gave to dropped files. */
export interface Choice {
  origin: "preset" | "hub" | "files";
  source: string;
  options: Readonly<Record<string, number>>;
}

export interface Offer {
  choice: Choice;
  tab: Tab;
  title: string;
  description: string;
}

export interface Parameter {
  name: string;
  values: number[];
  initial: number;
}

export const DEFAULT_HUB = "https://huggingface.co";
export const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

export const preset = (source: string, options: Choice["options"] = {}): Choice => ({
  origin: "preset",
  source,
  options,
});
export const hub = (source: string): Choice => ({ origin: "hub", source, options: {} });

export const CHEMBERTA_2 = hub("DeepChem/ChemBERTa-10M-MTR");
export const NATURELM = hub("naturelm-8x7b");

const PRESET_TITLES: Record<string, string> = {
  nucel: "NucEL",
  "nucleotide-transformer-v2": "Nucleotide Transformer v2",
  dnabert: "DNABERT",
  omnigenome: "OmniGenome",
  "omnigenome-kmer": "OmniGenome k-mers",
  esm2: "ESM-2",
  protbert: "ProtBERT",
  smiles: "SMILES atoms",
  "tagged-text": "Tagged text",
  binned: "Equal bins",
  bulkrnabert: "BulkRNABert",
};

const FROM_THE_HUB: [Tab, string, Choice, string][] = [
  ["dna", "DNABERT-2", hub("zhihan1996/DNABERT-2-117M"), "Learned pieces of varying length"],
  ["dna", "GENA-LM", hub("AIRI-Institute/gena-lm-bert-base-t2t"), "Long learned pieces; a run of N is one gap"],
  ["protein", "ProtGPT2", hub("nferruz/ProtGPT2"), "Learned pieces of several residues"],
  ["molecule", "ChemBERTa", hub("seyonec/ChemBERTa-zinc-base-v1"), "Pieces learned from ZINC"],
  ["molecule", "ChemBERTa-2", CHEMBERTA_2, "Single characters; those that it lacks are dropped"],
  ["molecule", "MoLFormer", hub("ibm-research/MoLFormer-XL-both-10pct"), "One token for each atom, bond or ring label"],
  ["text", "NatureLM 8x7B", NATURELM, "Prose with tagged molecules, proteins, materials, DNA and RNA"],
];

export const OFFERS: Offer[] = [
  ...listPresets()
    .filter(({ needsFiles }) => !needsFiles)
    .map(({ name, kind, description }) => ({
      choice: preset(name),
      tab: tabFor(kind),
      title: PRESET_TITLES[name] ?? name,
      // The title already names the model.
      description: capitalized(description.replace(/^[^:]+: /, "")),
    })),
  ...FROM_THE_HUB.map(([tab, title, choice, description]) => ({ tab, title, choice, description })),
];

const BINS = { name: "bins", values: [8, 16, 32, 64, 128, 256], initial: 64 };

/** The load options that the page lets one set. */
export function parametersOf({ origin, source, options }: Choice): Parameter[] {
  if (origin !== "preset") return [];
  switch (source) {
    case "nucel":
      return [{ name: "k", values: range(1, 9), initial: 1 }];
    case "dnabert":
      return [{ name: "k", values: range(3, 7), initial: 6 }];
    case "omnigenome-kmer":
      return [
        { name: "k", values: range((options.overlap ?? 0) + 1, 7), initial: 3 },
        { name: "overlap", values: range(0, options.k ?? 3), initial: 0 },
      ];
    case "binned":
      return [BINS, { name: "maxValue", values: [1, 2, 5, 10, 20, 100], initial: 1 }];
    default:
      return [];
  }
}

/** The same for every setting of one tokenizer. */
export const nameOf = ({ origin, source }: Choice): string => `${origin}:${source}`;
export const keyOf = (choice: Choice): string => nameOf(choice) + JSON.stringify(choice.options);
export const offerFor = (choice: Choice): Offer | undefined =>
  OFFERS.find((offer) => nameOf(offer.choice) === nameOf(choice));
export const titleOf = (choice: Choice): string => offerFor(choice)?.title ?? choice.source;
export const hasOwnIds = ({ origin, source }: Choice): boolean =>
  origin === "preset" && (source === "smiles" || source === "tagged-text");
