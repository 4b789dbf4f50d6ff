import { range } from "../../base/spans.js";
import { preset } from "../tokenizers.js";
import type { Examples } from "./example.js";
import AGT from "./gtex-agt.tsv?raw";

const AGT_CREDIT = "Median TPM of angiotensinogen (AGT) in 53 tissues, from the GTEx Project, release v7.";
const BULK_RNA_BERT = preset("bulkrnabert");

/** A seventh of the genes are silent, and the rest spread in a bell on a log scale. */
function madeUpSample(genes: number): string {
  const rows = range(1, genes + 1).map((gene) => {
    const quantile = (gene * Math.SQRT2) % 1;
    const tpm = gene % 7 === 0 ? 0 : 12 * (quantile / (1 - quantile)) ** 0.9;
    return `gene${gene}\t${tpm.toFixed(2)}\n`;
  });
  return `gene\tTPM\n${rows.join("")}`;
}

export const EXPRESSION: Examples = [
  {
    title: "One gene, 53 tissues",
    lesson:
      "Each value becomes the number of its bin, whatever its neighbours are. These are the ids that one gene would get in a sample of each tissue. The model itself takes one whole sample.",
    credit: AGT_CREDIT,
    text: AGT,
    choices: [BULK_RNA_BERT],
    unit: "tpm",
    verbatim: true,
  },
  {
    title: "No logarithm",
    lesson: "BulkRNABert expects log10(1 + TPM). Given plain TPM, it reads every value over 5.55 as padding.",
    credit: AGT_CREDIT,
    text: AGT,
    choices: [BULK_RNA_BERT],
    unit: "log",
    verbatim: true,
  },
  {
    title: "A sample",
    lesson:
      "Silent genes all get id 0, and few reach the upper bins. With 16 bins, values twofold apart can share an id.",
    credit: "Made up: 2,000 values in the shape of a bulk RNA-seq sample.",
    text: madeUpSample(2000),
    choices: [BULK_RNA_BERT, preset("binned", { bins: 16, maxValue: 5 })],
    unit: "tpm",
    verbatim: true,
  },
];
