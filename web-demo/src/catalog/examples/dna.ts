import { preset } from "../tokenizers.js";
import { type Examples, unwrapped } from "./example.js";

const HBB = unwrapped(`
  ATGGTGCATCTGACTCCTGAGGAGAAGTCTGCCGTTACTGCCCTGTGGGGCAAGGTGAACGTGGATGAAGTTGGTGGTGAGGCCCTGGGCAGGCTGCTGG
  TGGTCTACCCTTGGACCCAGAGGTTCTTTGAGTCCTTTGGGGATCTGTCCACTCCTGATGCTGTTATGGGCAACCCTAAGGTGAAGGCTCATGGCAAGAA
  AGTGCTCGGTGCCTTTAGTGATGGCCTGGCTCACCTGGACAACCTCAAGGGCACCTTTGCCACACTGAGTGAGCTGCACTGTGACAAGCTGCACGTGGAT
  CCTGAGAACTTCAGGCTCCTGGGCAACGTGCTGGTCTGTGTGCTGGCCCATCACTTTGGCAAAGAATTCACCCCACCAGTGCAGGCTGCCTATCAGAAAG
  TGGTGGCTGGTGTGGCTAATGCCCTGGCCCACAAGTATCACTAA`);
const HBB_CREDIT = "Human β-globin (HBB), coding sequence of RefSeq NM_000518";
const NT = preset("nucleotide-transformer-v2");

export const DNA: Examples = [
  {
    title: "β-globin",
    lesson: "One gene, read two ways: six bases to a token, or one. The first fits six times as much into its context.",
    credit: `${HBB_CREDIT}.`,
    text: HBB,
    choices: [NT, preset("nucel")],
  },
  {
    title: "One N",
    lesson:
      "An N at position 20 shifts every later 6-mer of Nucleotide Transformer, so the rest of the gene gets other ids. DNABERT's windows overlap: it loses the six that hold the N, and no more.",
    credit: `${HBB_CREDIT}: the first 120 bases, with an N put at the site of the sickle-cell variant.`,
    text: `${HBB.slice(0, 19)}N${HBB.slice(20, 120)}`,
    choices: [NT, preset("dnabert")],
  },
  {
    title: "Soft-masked",
    lesson:
      "Genome files mark repeats in lower case. Read as typed, the whole stretch is one unknown token to Nucleotide Transformer. Untick “Read as typed”, and it is read as meant.",
    credit: `${HBB_CREDIT}: the first 120 bases. The lower-case stretch is made up.`,
    text: HBB.slice(0, 48) + HBB.slice(48, 78).toLowerCase() + HBB.slice(78, 120),
    choices: [NT, preset("nucel", { k: 6 })],
    verbatim: true,
  },
  {
    title: "tRNA",
    lesson:
      "RNA models know U. A DNA model does not, so it is given T. 76 bases also leave one over after the last 3-mer.",
    credit: "Yeast phenylalanine tRNA, as in PDB 1EHZ, with modified bases written as their parents.",
    text: "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA",
    choices: [preset("omnigenome"), preset("omnigenome-kmer"), preset("nucel")],
    colouring: "class",
  },
];
