import type { OpenRecord } from "../worker/record.js";

const quotedCell = (cell: string): string => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** The open record as the editor would hold it, to give the same ids. */
export function textOf({ entry, genes, foldsCase }: Pick<OpenRecord, "entry" | "genes" | "foldsCase">): string {
  const { id, input } = entry;
  if (typeof input === "string") return foldsCase ? `>${id}\n${input}\n` : input;
  if (!genes) return input.join("\n");
  return `gene\tvalue\n${genes.names.map((gene, index) => `${quotedCell(gene)}\t${input[index]}\n`).join("")}`;
}
