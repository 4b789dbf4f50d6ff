// A table of cells and genes, as CSV or TSV. Its counts other than zero are all held.
import { readExpression } from "../../io/expression/read.js";
import type { FileSource } from "../../io/types.js";
import type { CellFileOptions, GeneTable } from "../types.js";
import { type Layout, type SparseRows, sparseRows, type Value } from "./matrix.js";

export async function readTable(
  source: FileSource,
  { samples, keep = [], label = [] }: CellFileOptions,
): Promise<Layout> {
  const headers = [...keep, ...label];
  const cells: { id: string; row: SparseRows; fields: Partial<Record<string, Value>> }[] = [];
  let genes: GeneTable = { count: 0, names: [{ header: "genes", values: [] }] };
  const options = { samples, aliases: true, ...(headers.length > 0 && { keep, label }) };
  for await (const sample of readExpression(source, options)) {
    const { id, values, aliases = [] } = sample;
    if (cells.length === 0) {
      const others = (aliases[0] ?? []).map((_, i) => aliases.map((names) => names[i] ?? ""));
      const names = [sample.genes, ...others].map((column) => ({ header: "genes", values: column }));
      genes = { count: values.length, names };
    }
    const { fields = {} } = sample as { fields?: Record<string, Value> };
    cells.push({ id, row: sparseRows(values, 1, values.length), fields });
  }
  const column = (valueOf: (cell: (typeof cells)[number]) => Value) => (first: number, end: number) =>
    cells.slice(first, end).map(valueOf);
  return {
    count: cells.length,
    genes,
    matrix: { isSeekable: false, read: (first, end) => cells.slice(first, end).map(({ row }) => row) },
    ids: column(({ id }) => id),
    facts: new Map(headers.map((header) => [header, () => column(({ fields }) => fields[header] ?? null)])),
  };
}
