// Holds a table's genes against those of a model, which takes its values by position.
import type { Expectations } from "../../base/expectations.js";
import { option, phrase } from "../../base/phrase.js";
import { toBytes } from "../../base/utf8.js";
import { counted, grouped } from "../../base/wording.js";
import { listed, reject } from "../faults.js";
import type { Notes } from "../notes.js";
import type { ExpressionOptions } from "../types.js";
import { type GeneCollector, type GeneOrder, hasEnsemblId, plainId, transcriptIn } from "./genes.js";

async function digestOf(file: string, genes: readonly string[]): Promise<string> {
  if (!("subtle" in crypto))
    reject({ file }, "the order of genes cannot be checked on a page that is not served by HTTPS", {
      code: "unsupported",
    });
  const digest = await crypto.subtle.digest("SHA-256", toBytes(genes.map((gene) => `${plainId(gene)}\n`).join("")));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `hasList` says whether the order is that of the option `genes`, or else the file's. */
async function checkGenes(
  file: string,
  { genes, missing }: GeneOrder,
  hasList: boolean,
  { genes: expected }: Expectations,
): Promise<void> {
  const advice = phrase`pass the model's own list as ${option("genes")}`;
  const whose = hasList ? "the list" : "the table";
  if (expected && genes.length !== expected.count) {
    const problem = `${whose} has ${counted(genes.length, "gene")}, and the model takes ${grouped(expected.count)}`;
    reject({ file }, problem, { advice });
  }
  // The digest is of Ensembl ids, so it says nothing of a list of symbols.
  if (expected && (!hasList || genes.every(hasEnsemblId)) && (await digestOf(file, genes)) !== expected.sha256)
    reject({ file }, `${whose} does not have the model's genes in the model's order`, { advice });
  if (2 * missing.length > genes.length) {
    const problem = `the table lacks ${grouped(missing.length)} of the list's ${counted(genes.length, "gene")} (${listed(missing, 3)})`;
    const whole = phrase`give the whole table, or pass ${option("verbatim", true)} to read them as 0`;
    reject({ file }, problem, { advice: whole });
  }
}

/** `firstNames` are the file's, for a message. */
export async function checkedOrder(
  file: string,
  collector: GeneCollector,
  firstNames: readonly string[],
  { genes, expects, verbatim }: ExpressionOptions,
): Promise<GeneOrder> {
  const order = collector.order();
  if (order.genes.length === 0) reject({ file }, "the table has no genes");
  if (order.missing.length === order.genes.length) {
    const problem = `none of the genes is in the file: wanted are ${listed(order.genes, 3)}, and it begins with ${listed(firstNames)}`;
    const advice = 'these are transcripts: add a column "gene_id", and they are added up';
    reject({ file }, problem, firstNames.some(transcriptIn) ? { advice } : {});
  }
  if (expects && !verbatim) await checkGenes(file, order, genes !== undefined, expects);
  return order;
}

export function noteGenes({ missing, repeated }: GeneOrder, notes: Notes): void {
  notes.count("missing-genes", listed(missing, 3), missing.length);
  notes.count("repeated-genes", listed(repeated, 3), repeated.length);
}
