// Made with Share in release 0.1.0, with the ids that it showed for the first tokenizer. They must always open.
export const RELEASED_LINKS = [
  {
    name: "overlapping k-mers",
    fragment:
      "#v=1&kind=dna&tokenizer=nucleotide-transformer-v2&tokenizer=dnabert&colour=token&length=14&text=ACGTNACGTACGGT",
    text: "ACGTNACGTACGGT",
    ids: [3, 4102, 4104, 4105, 4103, 4106, 728, 4105, 4105, 4103],
  },
  {
    name: "options, FASTA and its second record",
    fragment:
      "#v=1&kind=dna&tokenizer=omnigenome&tokenizer=omnigenome-kmer%2Coverlap%3A1&tokenizer=nucel&colour=class&clean=1&record=2&length=24&text=%3Ea+%26+%CE%B2%0AAAA%0A%3Eb%0AACGUacguA%0A",
    text: ">a & β\nAAA\n>b\nACGUacguA\n",
    ids: [0, 4, 5, 6, 9, 4, 5, 6, 9, 4, 2],
  },
  {
    name: "a line end that splits k-mers",
    fragment:
      "#v=1&kind=dna&tokenizer=nucleotide-transformer-v2&tokenizer=nucel&colour=token&length=13&text=ACGT%0AACGTACGT",
    text: "ACGT\nACGTACGT",
    ids: [3, 4102, 4104, 4105, 4103, 728, 4105, 4103],
  },
  {
    name: "a numbered protein, cleaned",
    fragment: "#v=1&kind=protein&tokenizer=esm2&colour=class&clean=1&length=30&text=++1+mktayiakqr+qisfv%0A+16+kshfs",
    text: "  1 mktayiakqr qisfv\n 16 kshfs",
    ids: [0, 20, 15, 11, 5, 19, 12, 5, 15, 16, 10, 16, 12, 8, 18, 7, 15, 8, 21, 18, 8, 2],
  },
  {
    name: "a hub model beside a preset",
    fragment:
      "#v=1&kind=molecule&tokenizer=smiles&tokenizer=DeepChem%2FChemBERTa-10M-MTR&colour=class&length=16&text=CC%28%3DO%29%5BO-%5D.%5BNa%2B%5D",
    text: "CC(=O)[O-].[Na+]",
    ids: [2, 6, 6, 22, 26, 8, 23, 301, 24, 338, 3],
  },
  {
    name: "tagged text",
    fragment:
      "#v=1&kind=text&tokenizer=tagged-text&tokenizer=naturelm-8x7b&colour=class&length=36&text=100%25+%CE%B2%3A+%3Cmol%3EC%23N%3C%2Fmol%3E%0A%3Cdna%3EAC%3C%2Fdna%3E",
    text: "100% β: <mol>C#N</mol>\n<dna>AC</dna>",
    ids: [2, 54, 53, 53, 42, 37, 211, 183, 63, 37, 261, 292, 313, 293, 262, 15, 277, 1351, 1353, 278],
  },
  {
    name: "TPM in a table",
    fragment:
      "#v=1&kind=expression&tokenizer=bulkrnabert&tokenizer=binned%2Cbins%3A16%2CmaxValue%3A5&colour=token&unit=tpm&length=23&text=gene%09TPM%0ATP53%090%0AALB%0999%0A",
    text: "gene\tTPM\nTP53\t0\nALB\t99\n",
    ids: [0, 23],
  },
];
