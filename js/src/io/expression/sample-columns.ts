// With genes in rows: which columns of numbers are samples, and which describe the genes.
import { option, phrase } from "../../base/phrase.js";
import { ColumnError, listed, type Place } from "../faults.js";
import type { Notes } from "../notes.js";
import { isMissing } from "../text/numbers.js";
import { findColumn, mostly } from "../text/table.js";
import type { ExpressionOptions } from "../types.js";
import { type Column, indexesOf, measureOf, roleOf, SHORT_STATISTIC, unitInHeader, withRole } from "./columns.js";
import type { Header } from "./header.js";
import { UNITS } from "./units.js";

/** "start" and "end" may be time points. Coordinates are whole, in order, and seldom come without a chromosome. */
function holdsCoordinates(place: Place, header: Header, bounds: readonly Column[]): boolean {
  const [start, end] = bounds;
  if (header.cells.some((name) => roleOf(name) === "location")) return true;
  if (!start || !bounds.every(({ cells }) => cells.every((cell) => /^\d+$/.test(cell) || isMissing(cell))))
    return false;
  const spans = start.cells.map((cell, row) => Number(end?.cells[row]) - Number(cell));
  if (!end || end.index !== start.index + 1 || spans.some((span) => span < 0)) return false;
  if (mostly(start.cells, (cell) => Number(cell) > 1000) && !spans.includes(0)) return true;
  const problem = `the columns ${listed([start.name, end.name])} may be coordinates or samples`;
  const advice = phrase`remove or rename them, or pass ${option("column")} to read one sample`;
  throw new ColumnError(place, problem, header.cells, advice);
}

/** If a table gives its samples in several measures: the columns in the stated unit, or else in the one nearest to TPM. */
function measuredColumns(numbers: readonly Column[], { unit }: ExpressionOptions): Column[] | undefined {
  const units = numbers.map(({ name, role }) => (role ? undefined : unitInHeader(name)));
  const present = UNITS.filter((known) => units.includes(known));
  if (present.length < 2 && numbers.every(({ name }) => (measureOf(name) ?? "counts") === "counts")) return undefined;
  const chosen = ([unit, "tpm", "fpkm"] as const).find((known) => known && present.includes(known));
  const columns = numbers.filter((_, i) => units[i] === chosen);
  // "TPM" comes before "nTPM", and "fpkm" before "fpkm_uq".
  const first = columns.find(({ name }) => measureOf(name));
  return columns.filter(({ name }) => name === first?.name || !measureOf(name));
}

export function sampleColumns(
  place: Place,
  header: Header,
  numbers: Column[],
  options: ExpressionOptions,
  notes: Notes,
): number[] {
  const { column } = options;
  if (column !== undefined)
    return [findColumn(place, header.cells, column, phrase`pass another as ${option("column")}`)];
  if (header.stated) return indexesOf(numbers);
  if (header.cells.includes("stranded_first") && !numbers.some(({ name }) => measureOf(name) === "tpm")) {
    const problem = 'these are STAR counts without the column "tpm_unstranded"';
    throw new ColumnError(place, problem, header.cells, phrase`pass ${option("column")} to read another`);
  }
  const measured = measuredColumns(numbers, options);
  if (measured) return indexesOf(measured);
  const areBoundsSamples = !holdsCoordinates(place, header, withRole(numbers, "bound"));
  const hasStatistics = withRole(numbers, "statistic").length > 0;
  const isSample = ({ name, role }: Column): boolean => {
    if (role === "group" || SHORT_STATISTIC.test(name)) return !hasStatistics;
    return role === "bound" ? areBoundsSamples : !role;
  };
  const samples = numbers.filter(isSample);
  const names = listed(numbers.filter((other) => !isSample(other)).map(({ name }) => name));
  if (samples.length === 0) {
    const advice = phrase`pass ${option("column")} to read one as a sample`;
    throw new ColumnError(place, `there is no sample: the columns ${names} describe the genes`, header.cells, advice);
  }
  notes.count("skipped-columns", names, numbers.length - samples.length);
  return indexesOf(samples);
}

/** In a long table the genes come again, unless all its first rows are of one sample. */
export function sampleNameColumns(labels: readonly Column[], genes: Column): Column[] {
  const columns = withRole(labels, "sample", "group").filter((column) => column !== genes);
  const isLong =
    new Set(genes.cells).size < genes.cells.length || columns.every(({ cells }) => new Set(cells).size === 1);
  return isLong ? columns : [];
}
