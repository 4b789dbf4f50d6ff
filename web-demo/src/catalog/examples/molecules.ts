import { CHEMBERTA_2, preset } from "../tokenizers.js";
import type { Examples } from "./example.js";

const SMILES = preset("smiles");

export const MOLECULES: Examples = [
  {
    title: "Penicillin G",
    lesson:
      "Point at an atom to find its token, or at a token to find its atom. Bonds, branches and rings cost tokens too.",
    credit: "Benzylpenicillin, PubChem CID 5904.",
    text: "CC1([C@@H](N2[C@H](S1)[C@@H](C2=O)NC(=O)CC3=CC=CC=C3)C(=O)O)C",
    choices: [SMILES],
    colouring: "class",
  },
  {
    title: "A salt",
    lesson:
      "Download ChemBERTa-2 and look at the drawing: it drops the a of Na and each l of Cl without a word, and so sees nitrogen and carbon.",
    credit: "Diclofenac sodium, PubChem CID 5018304.",
    text: "C1=CC=C(C(=C1)CC(=O)[O-])NC2=C(C=CC=C2Cl)Cl.[Na+]",
    choices: [SMILES, CHEMBERTA_2],
    colouring: "class",
  },
  {
    title: "A reaction",
    lesson: "A reaction is one string: reactants, agents and products, with > between them.",
    credit: "Aspirin from salicylic acid and acetic anhydride, with sulfuric acid as the catalyst.",
    text: "OC(=O)c1ccccc1O.CC(=O)OC(C)=O>OS(=O)(=O)O>CC(=O)Oc1ccccc1C(=O)O.CC(=O)O",
    choices: [SMILES],
    colouring: "class",
  },
  {
    title: "Two spellings",
    lesson: "The same molecule twice, with aromatic and with Kekulé bonds. A model gets different ids for each.",
    credit: "Caffeine, PubChem CID 2519.",
    text: "Cn1cnc2c1c(=O)n(C)c(=O)n2C.CN1C=NC2=C1C(=O)N(C)C(=O)N2C",
    choices: [SMILES],
  },
  {
    title: "Not SMILES",
    lesson: "A formula is not a SMILES. This reads as nitrogen, a stray a and chlorine; table salt is [Na+].[Cl-].",
    credit: "The formula of sodium chloride.",
    text: "NaCl",
    choices: [SMILES],
    colouring: "class",
  },
];
