import { type Kind, listPresets } from "scitok";
import { range } from "../base/spans.js";
import { capitalized } from "../base/wording.js";

/** A tokenizer as the user picked it. `source` is a preset, a hub id, or the name that we gave to its files. */
export interface Choice {
  origin: "preset" | "hub" | "files";
  source: string;
  options: Readonly<Record<string, number>>;
  /** The name that the user gave it. */
  title?: string;
}

export interface Offer {
  choice: Choice;
  kind: Kind;
  title: string;
  description: string;
  /** A preset that gives the rule alone: the user brings its vocabulary. */
  needsFiles?: boolean;
}

export interface Parameter {
  name: string;
  values: number[];
  initial: number;
}

export const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

export const preset = (source: string, options: Choice["options"] = {}): Choice => ({
  origin: "preset",
  source,
  options,
});
export const hub = (source: string): Choice => ({ origin: "hub", source, options: {} });

export const CHEMBERTA_2 = hub("DeepChem/ChemBERTa-10M-MTR");
/** A preset that knows its own repository. */
export const NATURELM = hub("naturelm-8x7b");

const FROM_THE_HUB: [Kind, string, Choice, string][] = [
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
    // `custom` is nothing without a program's list of tokens.
    .filter(({ name }) => name !== "custom" && name !== NATURELM.source)
    .map(({ name, kind, title, description, needsFiles }) => ({
      choice: preset(name),
      kind,
      title,
      description: capitalized(description.replace(`${title}: `, "")),
      needsFiles,
    })),
  ...FROM_THE_HUB.map(([kind, title, choice, description]) => ({ kind, title, choice, description })),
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

/** As "k 6", for each parameter that is not at its initial value. */
const changedParameters = (choice: Choice): string[] =>
  parametersOf(choice)
    .filter(({ name, initial }) => (choice.options[name] ?? initial) !== initial)
    .map(({ name }) => `${name} ${choice.options[name]}`);

/** The same whatever the parameters. */
export const nameOf = ({ origin, source }: Choice): string => `${origin}:${source}`;
/** The same for choices that give the same ids. */
export const keyOf = (choice: Choice): string => [nameOf(choice), ...changedParameters(choice)].join();
export const isAmong = (choice: Choice, choices: readonly Choice[]): boolean =>
  choices.some((other) => keyOf(other) === keyOf(choice));

export const offerFor = (choice: Choice): Offer | undefined =>
  OFFERS.find((offer) => nameOf(offer.choice) === nameOf(choice));
export const modelNameOf = (choice: Choice): string => choice.title ?? offerFor(choice)?.title ?? choice.source;
export const titleOf = (choice: Choice): string => [modelNameOf(choice), ...changedParameters(choice)].join(", ");
export const hasOwnIds = ({ origin, source }: Choice): boolean =>
  origin === "preset" && (source === "smiles" || source === "tagged-text");

/** For a choice from a link or from storage. The library would take an unknown preset's name for a hub id. */
export function isValidChoice(choice: Choice): boolean {
  const offer = offerFor(choice);
  if (choice.origin === "hub") return offer !== undefined || HUB_ID.test(choice.source);
  if (choice.origin === "files") return true;
  const options = Object.entries(choice.options);
  const isSettable = ([name, value]: [string, number]): boolean =>
    parametersOf(choice).some((parameter) => parameter.name === name && parameter.values.includes(value));
  // The size of an option decides how long a list `parametersOf` makes.
  const isSmall = options.every(([, value]) => Math.abs(value) <= 256);
  return offer !== undefined && !offer.needsFiles && isSmall && options.every(isSettable);
}
