import type { Kind } from "scitok";

export const TAB_NAMES = ["dna", "protein", "molecule", "text", "expression"] as const;
export type Tab = (typeof TAB_NAMES)[number];

/** The tabs that have a page of their own, whose code is loaded when they are opened. */
export const TOOLS = { cells: "Cells", train: "Train" } as const;
export type Tool = keyof typeof TOOLS;
export const isTool = (name: string): name is Tool => Object.hasOwn(TOOLS, name);

export const VIEWS = ["tokens", "change", "models", "records"] as const;
export type View = (typeof VIEWS)[number];

export const COLOURINGS = ["token", "class"] as const;
/** By a token's id, or by what it stands for: a base, a class of residues, an element or a tag. */
export type Colouring = (typeof COLOURINGS)[number];

interface TabText {
  title: string;
  /** What one position holds. */
  unit: string;
  editor: string;
  placeholder: string;
  /** The name of the colouring by class. */
  classes: string;
}

export const TABS: Record<Tab, TabText> = {
  dna: {
    title: "DNA or RNA",
    unit: "base",
    editor: "Sequence",
    placeholder: "Type bases, or paste FASTA, FASTQ or GenBank",
    classes: "Base",
  },
  protein: {
    title: "Protein",
    unit: "residue",
    editor: "Sequence",
    placeholder: "Type residues, or paste FASTA",
    classes: "Residue class",
  },
  molecule: {
    title: "Molecule",
    unit: "character",
    editor: "SMILES",
    placeholder: "Type a SMILES or a reaction, or paste one on each line",
    classes: "Element",
  },
  text: {
    title: "Tagged text",
    unit: "character",
    editor: "Text",
    placeholder: "Type prose with tags such as <mol>, <protein>, <dna>, <rna> and <material>",
    classes: "Tag",
  },
  expression: {
    title: "Expression",
    unit: "value",
    editor: "Values",
    placeholder: "Type numbers, or paste a table of genes and values",
    classes: "",
  },
};

export const tabFor = (kind: Kind): Tab => (kind === "rna" ? "dna" : kind);
export const isSequence = (tab: Tab): boolean => tab === "dna" || tab === "protein";

export const KIND_NAMES: Record<Kind, string> = {
  dna: "DNA",
  rna: "RNA",
  protein: "Protein",
  molecule: "Molecule",
  text: "Text",
  expression: "Expression",
};

/** Any tokenizer of text can be tried on any text. */
export const canRead = (kind: Kind, tab: Tab): boolean => (kind === "expression") === (tab === "expression");
export const recordNoun = (tab: Tab): string => (tab === "expression" ? "sample" : "record");
