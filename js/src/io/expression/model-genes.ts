// Holds a table's genes against those of a model, which takes its values by position.
import type { Expectations } from "../../base/expectations.js";
import { option, phrase } from "../../base/phrase.js";
import { toBytes } from "../../base/utf8.js";
import { counted, grouped } from "../../base/wording.js";
import { listed, reject } from "../faults.js";
import { type GeneOrder, hasEnsemblId, plainId } from "./genes.js";

async function digestOf(file: string, genes: readonly string[]): Promise<string> {
  if (!("subtle" in crypto))
    reject({ file }, "the order of genes cannot be checked on a page that is not served by HTTPS", {
      code: "unsupported",
    });
  const digest = await crypto.subtle.digest("SHA-256", toBytes(genes.map((gene) => `${plainId(gene)}\n`).join("")));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `hasList` says whether the order is that of the option `genes`, or else the file's. */
export async function checkGenes(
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
