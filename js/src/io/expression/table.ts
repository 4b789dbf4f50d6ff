import { at } from "../../engine/protocol.js";
import { allocating } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { grouped, quoted } from "../../base/wording.js";
import { listed, type Place, reject } from "../faults.js";
import { MAX_GENES, MAX_HELD_VALUES } from "../limits.js";
import { EmptyRows, type Notes } from "../notes.js";
import { fieldReader, type FieldOptions, type Fields } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { readRows, type Row } from "../text/rows.js";
import { isCommentRow, isTotal, widthCheck } from "../text/table.js";
import type { ExpressionOptions, ExpressionSample } from "../types.js";
import { type GeneCollector, GeneList, type GeneOrder } from "./genes.js";
import type { Layout } from "./layout.js";
import { looksNumeric, NumberReader } from "../text/numbers.js";

/** STAR's and HTSeq's counts of the reads that belong to no gene. */
const SUMMARY = /^(N_(unmapped|multimapping|noFeature|ambiguous)|__[a-z_]+)$/i;

/** With the options that only the command has. */
export type SampleOptions = ExpressionOptions & FieldOptions;
export type Sample = ExpressionSample & { fields?: Fields };

/** Reads the values of a table whose layout is known. */
export class ExpressionTable {
  readonly #text: Text;
  readonly #layout: Layout;
  readonly #genes: GeneCollector;
  readonly #options: SampleOptions;
  readonly #notes: Notes;
  readonly #numbers: NumberReader;
  readonly #checkWidth: ReturnType<typeof widthCheck>;

  constructor(text: Text, layout: Layout, genes: GeneCollector, options: SampleOptions, notes: Notes) {
    this.#options = options;
    this.#notes = notes;
    this.#text = text;
    this.#layout = layout;
    this.#genes = genes;
    this.#numbers = new NumberReader(layout.body.flatMap(({ cells }) => layout.values.map((i) => cells[i] ?? "")));
    this.#checkWidth = widthCheck(layout.header.cells);
  }

  /** Holds one row at a time. */
  async *samplesInRows(): AsyncGenerator<Sample> {
    const names = this.#layout.values.map((column) => this.#nameOf(column));
    const columns = this.#layout.values.filter((column) => this.#genes.add(this.#nameOf(column)));
    const { entries, ...lists } = this.#order(
      names,
      columns.map((column) => [this.#nameOf(column)]),
    );
    const { header, body } = this.#layout;
    const fieldsOf = fieldReader(this.#text.file, header, body, this.#options, this.#notes);
    let record = 0;
    for await (const rows of this.#rows()) {
      for (const { line, cells } of rows) {
        const place = { file: this.#text.file, record: ++record, line };
        const id = this.#labelOf(place, cells) || String(record);
        const read = this.#valuesOf(place, cells, columns);
        yield {
          id,
          values: Float64Array.from(entries, (entry) => read[entry] ?? 0),
          ...lists,
          ...fieldsOf(place, cells),
        };
      }
    }
  }

  /** Holds the values of all the genes that are wanted, since the first sample ends only on the last line. */
  async *samplesInColumns(): AsyncGenerator<Sample> {
    const { file } = this.#text;
    const { values: columns, header, labels } = this.#layout;
    const held: Float64Array[] = [];
    const aliases: string[][] = [];
    const firstNames: string[] = [];
    let record = 0;
    for await (const rows of this.#rows()) {
      for (const { line, cells } of rows) {
        const place = { file, record: ++record, line };
        const name = this.#labelOf(place, cells);
        if (SUMMARY.test(name || (cells[0] ?? ""))) continue;
        if (name === "" && !(this.#genes instanceof GeneList))
          reject(place, "the row names no gene", { advice: "name it, or remove it if it holds units or notes" });
        if (firstNames.length < 3) firstNames.push(name);
        if (!this.#genes.add(name)) continue;
        this.#checkRoom(place, held.length + 1);
        if (this.#options.aliases) aliases.push(labels.map((column) => cells[column] ?? "").filter(Boolean));
        held.push(this.#valuesOf(place, cells, columns));
      }
    }
    if (header.stated && header.stated.genes !== record)
      reject({ file }, `the GCT header states ${grouped(header.stated.genes)} genes, but there are ${grouped(record)}`);

    const { entries, ...lists } = this.#order(firstNames, aliases);
    for (const [sample, column] of columns.entries()) {
      const values = Float64Array.from(entries, (entry) => held[entry]?.[sample] ?? 0);
      yield { id: this.#nameOf(column), values, ...lists };
    }
  }

  #nameOf(column: number): string {
    return this.#layout.header.cells[column] ?? "";
  }

  async *#rows(): AsyncGenerator<Row[]> {
    const { dialect, header, values } = this.#layout;
    // A name such as "#12" begins no comment, nor does a spreadsheet's "#N/A".
    const isData = (row: Row): boolean =>
      !isCommentRow(row) ||
      (row.cells.length === header.cells.length && values.some((i) => looksNumeric(row.cells[i] ?? "")));
    const emptyRows = new EmptyRows(this.#notes);
    for await (const rows of readRows(this.#text, dialect, header.line)) {
      yield rows.filter((row) => row.line > header.line && !emptyRows.skips(row) && isData(row));
    }
  }

  #labelOf(place: Place, cells: readonly string[]): string {
    this.#checkWidth(place, cells);
    const label = cells[this.#layout.label] ?? "";
    if (isTotal(label)) reject(place, `the row ${quoted(label)} sums up the table`, { advice: "remove or rename it" });
    return label;
  }

  #valuesOf(place: Place, cells: readonly string[], columns: readonly number[]): Float64Array {
    const values = allocating(() => new Float64Array(columns.length));
    for (let i = 0; i < columns.length; i++) {
      const cell = cells[at(columns, i)] ?? "";
      const value = this.#numbers.read(cell);
      if (typeof value === "string")
        reject(place, `${quoted(cell)} in column ${quoted(this.#nameOf(at(columns, i)), 40)} ${value}`);
      values[i] = value;
    }
    return values;
  }

  #checkRoom(place: Place, genes: number): void {
    if (genes > MAX_GENES)
      reject(place, `the table is over the limit of ${grouped(MAX_GENES)} genes`, { code: "limit" });
    if (genes * this.#layout.values.length <= MAX_HELD_VALUES) return;
    const advice = phrase`pass ${option("genes")} or ${option("column")}, or put the samples in rows`;
    reject(place, `the table is over the limit of ${grouped(MAX_HELD_VALUES)} values`, { code: "limit", advice });
  }

  /** `names` are the file's first, and `aliases` are by entry. */
  #order(names: readonly string[], aliases: readonly string[][]): GeneOrder & Pick<Sample, "aliases"> {
    const order = this.#genes.order();
    const { file } = this.#text;
    if (order.genes.length === 0) reject({ file }, "the table has no genes");
    if (order.missing.length < order.genes.length)
      return this.#options.aliases
        ? { ...order, aliases: Array.from(order.entries, (entry) => aliases[entry] ?? []) }
        : order;
    reject(
      { file },
      `none of the genes is in the file: wanted are ${listed(order.genes, 3)}, and it begins with ${listed(names.slice(0, 3))}`,
    );
  }
}
