import { option, phrase } from "../../base/phrase.js";
import { grouped, quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import { MAX_GENES, MAX_HELD_VALUES } from "../limits.js";
import { EmptyRows, type Notes } from "../notes.js";
import { fieldReader } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { looksNumeric, NumberReader } from "../text/numbers.js";
import { readRows, type Row } from "../text/rows.js";
import { isCommentRow, rejectTotal, widthCheck } from "../text/table.js";
import type { ExpressionOptions, ExpressionSample } from "../types.js";
import { collectGenes, type GeneCollector, type GeneList, type GeneOrder, transcriptIn } from "./genes.js";
import type { Layout } from "./layout.js";
import { checkedOrder, noteGenes } from "./model-genes.js";
import { sampleOf } from "./samples.js";
import { NEEDS_LENGTHS, Profile } from "./units.js";

/** STAR's and HTSeq's counts of the reads that belong to no gene. */
const SUMMARY = /^(N_(unmapped|multimapping|noFeature|ambiguous)|__[a-z_]+)$/i;

/** Samples that have the same rows: all those of a table, or one of a long table. */
interface Series {
  genes: GeneCollector;
  profiles: Profile[];
  /** By entry. */
  aliases: string[][];
}

/** Reads the values of a table whose layout is known. */
export class ExpressionTable {
  readonly #text: Text;
  readonly #layout: Layout;
  readonly #list: GeneList | undefined;
  readonly #options: ExpressionOptions;
  readonly #notes: Notes;
  readonly #numbers: NumberReader;
  readonly #checkWidth: ReturnType<typeof widthCheck>;

  constructor(text: Text, layout: Layout, list: GeneList | undefined, options: ExpressionOptions, notes: Notes) {
    this.#options = options;
    this.#notes = notes;
    this.#text = text;
    this.#layout = layout;
    this.#list = list;
    const areCounts = options.unit === "counts";
    const sampled = layout.body.flatMap(({ cells }) => layout.numbers.map((i) => cells[i] ?? ""));
    this.#numbers = new NumberReader(sampled, areCounts);
    this.#checkWidth = widthCheck(layout.header.cells);
    if (areCounts && layout.lengths === undefined)
      reject({ file: text.file }, "counts cannot be turned into TPM without the genes' lengths", {
        advice: NEEDS_LENGTHS,
      });
  }

  /** Holds one row at a time. */
  async *samplesInRows(): AsyncGenerator<ExpressionSample> {
    const { file } = this.#text;
    const { header, body, values: columns } = this.#layout;
    const names = columns.map((column) => this.#nameOf(column));
    const genes = collectGenes(this.#list, this.#options.verbatim);
    const isWanted = names.map((name) => genes.add({ file, line: header.line }, name, transcriptIn(name)));
    const order = await checkedOrder(file, genes, names.slice(0, 3), this.#options);
    noteGenes(order, this.#notes);
    const aliases = this.#aliasesOf(
      order,
      names.filter((_, i) => isWanted[i]).map((name) => [name]),
    );
    const fieldsOf = fieldReader(file, header, body, this.#options, this.#notes);
    let record = 0;
    for await (const rows of this.#rows()) {
      for (const { line, cells } of rows) {
        const place = { file, record: ++record, line };
        const profile = new Profile(this.#labelOf(place, cells) || String(record), "");
        columns.forEach((column, i) => this.#addTo(profile, place, cells, column, 1, isWanted[i] ?? false));
        yield { ...sampleOf(place, profile, order, false, this.#options), ...aliases, ...fieldsOf(place, cells) };
      }
    }
  }

  /** Holds the values of all the genes that are wanted, since the first sample ends only on the last line. */
  async *samplesInColumns(): AsyncGenerator<ExpressionSample> {
    const { file } = this.#text;
    const { values: columns, header, aliases, parts, sampleNames, lengths } = this.#layout;
    const allSeries = new Map<string, Series>();
    const firstNames: string[] = [];
    let [record, held] = [0, 0];
    for await (const rows of this.#rows()) {
      for (const { line, cells } of rows) {
        const place = { file, record: ++record, line };
        const name = this.#labelOf(place, cells);
        if (SUMMARY.test(name || (cells[0] ?? ""))) continue;
        if (name === "" && !this.#list)
          reject(place, "the row names no gene", { advice: "name it, or remove it if it holds units or notes" });
        if (firstNames.length < 3) firstNames.push(name);
        const cellsIn = (some: readonly number[]): string[] => some.map((column) => cells[column] ?? "");
        const id = cellsIn(sampleNames).join(" ");
        const series = allSeries.get(id) ?? this.#newSeries(place, id, allSeries.size);
        allSeries.set(id, series);
        const isWanted = series.genes.add(place, name, transcriptIn(name) + cellsIn(parts).join("\t"));
        if (isWanted) this.#checkRoom(place, ++held / allSeries.size, held * columns.length);
        if (isWanted && this.#options.aliases) series.aliases.push(cellsIn(aliases).filter(Boolean));
        const length = this.#lengthIn(place, cells);
        series.profiles.forEach((profile, i) => this.#addTo(profile, place, cells, columns[i] ?? 0, length, isWanted));
      }
    }
    if (header.stated && header.stated.genes !== record)
      reject({ file }, `the GCT header states ${grouped(header.stated.genes)} genes, but there are ${grouped(record)}`);
    if (allSeries.size === 0) reject({ file }, "the table has no genes");
    yield* this.#samplesOf([...allSeries.values()], firstNames, lengths !== undefined);
  }

  async *#samplesOf(allSeries: Series[], firstNames: string[], hasLengths: boolean): AsyncGenerator<ExpressionSample> {
    const { file } = this.#text;
    let first: GeneOrder | undefined;
    for (const { genes, profiles, aliases } of allSeries) {
      const order = await checkedOrder(file, genes, firstNames, this.#options);
      if (!first) noteGenes((first = order), this.#notes);
      if (order.genes.length !== first.genes.length || order.genes.some((gene, i) => gene !== first?.genes[i]))
        reject({ file }, "the samples do not have the same genes in the same order", {
          advice: phrase`pass ${option("genes")}`,
        });
      const names = this.#aliasesOf(order, aliases);
      for (const profile of profiles)
        yield { ...sampleOf({ file }, profile, order, hasLengths, this.#options), ...names };
    }
  }

  #newSeries(place: Place, id: string, others: number): Series {
    this.#checkRoom(place, 0, others * (this.#list?.names.length ?? 0));
    const headers = this.#layout.values.map((column) => this.#nameOf(column));
    const profiles = headers.map((header) => new Profile(id || header, header));
    return { genes: collectGenes(this.#list, this.#options.verbatim), profiles, aliases: [] };
  }

  #nameOf(column: number): string {
    return this.#layout.header.cells[column] ?? "";
  }

  #aliasesOf({ entries }: GeneOrder, byEntry: readonly string[][]): Pick<ExpressionSample, "aliases"> {
    return this.#options.aliases ? { aliases: Array.from(entries, (entry) => byEntry[entry] ?? []) } : {};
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
    rejectTotal(place, label);
    for (const column of this.#layout.copies)
      if (cells[column] !== label)
        this.#rejectCell(place, cells, column, "is not this row's gene; join the tables by gene");
    return label;
  }

  #rejectCell(place: Place, cells: readonly string[], column: number, fault: string): never {
    reject(place, `${quoted(cells[column] ?? "")} in column ${quoted(this.#nameOf(column), 40)} ${fault}`);
  }

  /** A gene that is not wanted matters only where it counts toward TPM. */
  #addTo(profile: Profile, place: Place, cells: string[], column: number, length: number, isWanted: boolean): void {
    const value = this.#numbers.read(cells[column] ?? "");
    const { unit } = this.#options;
    if (typeof value === "number") profile.add(value, length, isWanted);
    else if (isWanted || unit === "counts" || unit === "fpkm") this.#rejectCell(place, cells, column, value);
  }

  #lengthIn(place: Place, cells: readonly string[]): number {
    const { lengths } = this.#layout;
    if (lengths === undefined || this.#options.unit !== "counts") return 1;
    const length = this.#numbers.read(cells[lengths] ?? "");
    if (typeof length === "number" && length >= 0) return length;
    this.#rejectCell(place, cells, lengths, typeof length === "string" ? length : "is no length");
  }

  #checkRoom(place: Place, genes: number, values: number): void {
    if (genes > MAX_GENES)
      reject(place, `the table is over the limit of ${grouped(MAX_GENES)} genes`, { code: "limit" });
    if (values <= MAX_HELD_VALUES) return;
    const advice = phrase`pass ${option("genes")} or ${option("column")}, or put the samples in rows`;
    reject(place, `the table is over the limit of ${grouped(MAX_HELD_VALUES)} values`, { code: "limit", advice });
  }
}
