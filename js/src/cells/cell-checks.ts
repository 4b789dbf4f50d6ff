// What a cell must be, and which values a model refuses.
import { invalidArgument, isNumberArray } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, type Phrase, phrase } from "../base/phrase.js";
import { counted, described, grouped, quoted } from "../base/wording.js";
import type { CellTally } from "./core.js";
import { MAX_GENES } from "./limits.js";
import type { CellModel } from "./models/model.js";
import type { Cell, GeneTable } from "./types.js";

function checkSize(size: number, noun: string): void {
  if (size > MAX_GENES)
    throw new ScitokError("limit", `${counted(size, noun)} are over the limit of ${grouped(MAX_GENES)}`);
}

export function tableOf(genes: Cell["genes"]): GeneTable {
  const table = Array.isArray(genes) ? { count: genes.length, names: [{ header: "", values: genes }] } : genes;
  const { count = 0, names } = Object(table) as Partial<GeneTable>;
  checkSize(count, "gene");
  const isWhole = (values: unknown): boolean =>
    Array.isArray(values) && values.length === count && values.every((name) => typeof name === "string");
  if (!names?.length || !names.every(({ values }) => isWhole(values)))
    invalidArgument(`a cell's genes must be an array of names or a file's table of them, not ${described(genes)}`);
  return table as GeneTable;
}

export function checkCell(cell: Cell): void {
  const { genes, columns, counts } = Object(cell) as Partial<Cell>;
  if (!genes || !isNumberArray(counts))
    invalidArgument(`a cell must be { genes, counts }, with an array of counts, not ${described(cell)}`);
  checkSize(counts.length, "count");
  if (Array.isArray(counts) && !counts.every((count) => typeof count === "number"))
    invalidArgument("a cell's counts must be numbers");
  const isIndex = (column: number): boolean => column === (column | 0);
  if (columns && !(columns instanceof Int32Array) && !(isNumberArray(columns) && Array.from(columns).every(isIndex)))
    invalidArgument("a cell's columns must be an array of whole numbers");
  const expected =
    columns?.length ?? ("count" in Object(genes) ? (genes as GeneTable).count : (genes as string[]).length);
  if (counts.length !== expected)
    invalidArgument(
      `a cell has ${counted(counts.length, "count")} for ${counted(expected, columns ? "column" : "gene")}`,
    );
}

function whereCountsAre(genes: Cell["genes"]): Phrase {
  const { layers = [] } = genes as GeneTable;
  const likeliest =
    layers.find((layer) => /count/i.test(layer)) ?? layers.find((layer) => layer === "raw") ?? layers[0];
  if (likeliest === undefined) return ["give the raw counts"];
  const others = layers.length > 1 ? ` (the file has ${layers.map((layer) => quoted(layer)).join(", ")})` : "";
  return phrase`if another matrix has the raw counts, pass ${option("layer", likeliest)}${others}`;
}

/** Without `model`, it refuses only what is no number of any gene. */
export function checkValues(
  cell: Cell,
  names: readonly string[],
  tally: CellTally,
  model: CellModel | undefined,
): void {
  const fraction = model?.needsRawCounts ? tally.firstFraction : -1;
  const entry = [tally.firstBroken, model ? tally.firstNegative : -1, fraction].find((first) => first >= 0);
  if (entry === undefined) return;
  const [column, value = NaN] = [cell.columns?.[entry] ?? entry, cell.counts[entry]];
  const name = names[column];
  if (name === undefined)
    throw new ScitokError("invalid-input", `there is no column ${column} among ${counted(names.length, "gene")}`);
  const found = `${quoted(name)} has the value ${Number(value.toPrecision(7))}`;
  if (entry === tally.firstBroken) throw new ScitokError("invalid-input", `${found}, which is no count`);
  const problem =
    value < 0
      ? `${found}, so the values are scaled, and this model cannot read those`
      : `${found}, so the values are normalized or logged, and this model needs raw counts`;
  throw new ScitokError("lossy", problem, { advice: whereCountsAre(cell.genes) });
}
