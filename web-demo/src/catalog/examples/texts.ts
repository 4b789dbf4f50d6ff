import { NATURELM, preset } from "../tokenizers.js";
import type { Examples } from "./example.js";

const TAGGED = preset("tagged-text");

export const TEXTS: Examples = [
  {
    title: "Drug and peptide",
    lesson: "A tag switches the vocabulary: the C of a molecule, of a protein and of prose are three different ids.",
    credit: "A made-up prompt around aspirin (PubChem CID 2244) and the peptide oxytocin.",
    text: "Can <mol>CC(=O)Oc1ccccc1C(=O)O</mol>\nbind to <protein>CYIQNCPLG</protein>?",
    choices: [TAGGED],
    colouring: "class",
  },
  {
    title: "Gene to protein",
    lesson: "DNA, RNA and protein each have their own letters. Download NatureLM to see how it cuts the prose.",
    credit: "A made-up prompt around the first five codons of human β-globin (RefSeq NM_000518).",
    text: "The gene <dna>ATGGTGCATCTGACT</dna>\nis copied to <rna>AUGGUGCAUCUGACU</rna>\nand read as <protein>MVHLT</protein>.",
    choices: [TAGGED, NATURELM],
    colouring: "class",
  },
  {
    title: "A crystal",
    lesson: "A material is a list of atoms with spaces between them, and a space group.",
    credit: "A made-up prompt around strontium titanate, a cubic perovskite of space group 221.",
    text: "Band gap of <material>Sr Ti O O O <sg221></material>?",
    choices: [TAGGED],
    colouring: "class",
  },
  {
    title: "A bad tag",
    lesson: "Tags must pair up. Change </protein> to </mol>, and the tokens appear.",
    credit: "A made-up prompt around ethanol.",
    text: "Describe <mol>CCO</protein>.",
    choices: [TAGGED],
    colouring: "class",
  },
];
