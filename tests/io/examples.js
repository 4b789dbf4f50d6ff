// A small file of each format, and its content worked by hand.
import { lines } from "./support.js";

const genbank = (name, version, length, ...origin) => [
  `LOCUS       ${name}    ${length} bp    DNA     linear   SYN 01-JAN-2020`,
  "DEFINITION  An invented sequence, with > and @ in its text.",
  ...(version ? [`ACCESSION   ${version.split(".")[0]}`, `VERSION     ${version}`] : []),
  "FEATURES             Location/Qualifiers",
  "     CDS             1..6",
  '                     /translation="MK"',
  "ORIGIN",
  ...origin,
  "//",
];

export const RECORD_FILES = {
  fasta: {
    text: lines(">one β first", "ACGTac", "gtNN", ">twö", ">three\tlast", "MK*-"),
    records: [
      ["one", "ACGTACGTNN"],
      ["twö", ""],
      ["three", "MK*-"],
    ],
  },
  fastq: {
    text: lines(
      "@r1 x",
      "ACgt",
      "+r1 x",
      "@+II",
      "@r2",
      "AC",
      "GT",
      "+",
      "+I",
      "@I",
      "@r3",
      "",
      "+",
      "",
      "@r4",
      "N",
      "+",
      "!",
    ),
    records: [
      ["r1", "ACGT"],
      ["r2", "ACGT"],
      ["r3", ""],
      ["r4", "N"],
    ],
  },
  genbank: {
    text: lines(
      ...genbank("AB1", "XY000001.2", 14, "        1 atgaaacccg gg", "       13 tn"),
      ...genbank("pTest", "", 2, "        1 ac"),
    ),
    records: [
      ["XY000001.2", "ATGAAACCCGGGTN"],
      ["pTest", "AC"],
    ],
  },
  smi: {
    text: lines("CCO ethanol", "c1ccccc1\tbenzène\t78.1", "CC(=O)O acetic acid, glacial", "[Na+].[Cl-]", "C 5"),
    records: [
      ["ethanol", "CCO"],
      ["benzène", "c1ccccc1"],
      ["acetic acid, glacial", "CC(=O)O"],
      ["4", "[Na+].[Cl-]"],
      ["5", "C"],
    ],
  },
  lines: {
    text: lines("MKTAY", "mehq", "AASMILESK"),
    records: [
      ["1", "MKTAY"],
      ["2", "mehq"],
      ["3", "AASMILESK"],
    ],
  },
  csv: {
    text: lines("name,note,SMILES", '"1,2-diol ""🧪""","two\nlines", OCCO ', "benzene,,c1ccccc1", ",µ,N"),
    records: [
      ['1,2-diol "🧪"', "OCCO"],
      ["benzene", "c1ccccc1"],
      ["3", "N"],
    ],
  },
  tsv: {
    text: lines("Entry\tProtein names\tSequence", "P1\tkinase, putative\tMKT", "P2\t5' nuclease; short\tMAa"),
    records: [
      ["P1", "MKT"],
      ["P2", "MAa"],
    ],
  },
};

export const [A, B, C, D] = [1, 2, 3, 4].map((number) => `ENSG0000000000${number}`);

const TWO_SAMPLES = [
  ["s1", [1.5, 0, 300]],
  ["s2", [2, 0.25, 1e-3]],
];

export const EXPRESSION_FILES = {
  "samples in rows": {
    text: lines(`${A},${B},${C},identifier`, "1.5,0,300,s1", "2,0.25,1e-3,s2"),
    samples: TWO_SAMPLES,
  },
  "samples in columns": {
    text: lines("gene_id\ts1\ts2", `${A}\t1.5\t2`, `${B}\t0\t0.25`, `${C}\t300\t1e-3`),
    samples: TWO_SAMPLES,
  },
  "GCT 1.2": {
    text: lines(
      "#1.2",
      "3\t2",
      "Name\tDescription\ts1\ts2",
      `${A}\t1\t1.5\t2`,
      `${B}\tBB\t0\t0.25`,
      `${C}\tna\t300\t1e-3`,
    ),
    samples: TWO_SAMPLES,
  },
  "GCT 1.3": {
    text: lines(
      "#1.3",
      "3\t2\t2\t1",
      "id\tsymbol\tscore\ts1\ts2",
      "dose\tna\tna\t10\t20",
      `${A}\tAA\t7\t1.5\t2`,
      `${B}\tBB\t8\t0\t0.25`,
      `${C}\tCC\t9\t300\t1e-3`,
    ),
    samples: TWO_SAMPLES,
  },
  "GDC STAR counts": {
    text: lines(
      "# gene-model: invented",
      "gene_id\tgene_name\tgene_type\tunstranded\tstranded_first\ttpm_unstranded\tfpkm_unstranded",
      ...["N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"].map((name) => `${name}\t\t\t9\t9\t\t`),
      `${A}\tAA\tprotein_coding\t10\t4\t1.5\t7`,
      `${B}\tBB\tlncRNA\t20\t5\t0.0\t8`,
      `${C}\tCC\tprotein_coding\t30\t6\t300\t9`,
    ),
    samples: [["tpm_unstranded", [1.5, 0, 300]]],
  },
};

/** The same file as other programs save it. */
export const SAVED_FORMS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "no final newline": (text) => text.slice(0, -1),
  "blank lines around it": (text) => `\n \n${text}\n\t\n`,
  "a space after each line": (text) => text.replace(/(?<!\+I)\n/g, " \n"),
};
