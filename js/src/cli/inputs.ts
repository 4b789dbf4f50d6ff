// From the files on the command line to inputs for the tokenizer.
import { invalidArgument } from "../base/checks.js";
import type { SequenceFormat } from "../engine/sequence-reader.js";
import { withContent } from "../io/bytes/content.js";
import type { ByteSource } from "../io/bytes/source.js";
import { readGeneList } from "../io/expression/gene-list.js";
import { TPM_COLUMN } from "../io/expression/layout.js";
import { readSamples } from "../io/expression/read.js";
import type { Sample } from "../io/expression/table.js";
import { listed } from "../io/faults.js";
import { Notes } from "../io/notes.js";
import type { TextOptions } from "../io/records/columns.js";
import { coreFormatOf, recordsIn } from "../io/records/read.js";
import type { FullRecord } from "../io/records/table-records.js";
import { readRegionGroups } from "../io/reference/regions.js";
import type { FieldOptions, Fields } from "../io/text/fields.js";
import type { ReadingNote } from "../io/types.js";
import type { Kind } from "../base/types.js";
import { counted, grouped, quoted } from "../base/wording.js";
import type { Arguments, FlagName, Flags } from "./arguments.js";
import { BaseWindows } from "./base-windows.js";
import { fieldOptionsOf } from "./fields.js";
import { distinctNames, InputFiles } from "./input-files.js";
import type { ProgressBar } from "./progress.js";
import { errorInFlags } from "./terminal.js";

const SEQUENCE_FLAGS = [
  "keep-case",
  "input-format",
  "id-column",
  "no-header",
  "pair-column",
  "regions",
  "window-bases",
  "step-bases",
  "max-n",
] as const;
const EXPRESSION_FLAGS = ["genes", "samples"] as const;

export const INPUT_FLAGS = [
  "clean",
  "column",
  "keep",
  "label",
  ...SEQUENCE_FLAGS,
  "unit",
  ...EXPRESSION_FLAGS,
] as const;

export interface Input {
  file: string;
  /** That of its record within its file, from 1. */
  number: number;
  id: string;
  content: string | Float64Array;
  pair?: string;
  /** The columns of --keep and --label. */
  fields?: Fields;
  /** With --window-bases: where `content` lies in its record or region. */
  start?: number;
  end?: number;
}

/** A file's unpacked bytes, for a caller that parses them itself. */
export interface RawSource {
  format: SequenceFormat;
  keepCase: boolean;
  chunks: AsyncIterable<Uint8Array>;
  onInsertions: (records: number) => void;
  onEnd: (records: number) => void;
}

/** Use up either `groups` or `raw` before asking for the next source. */
export interface InputSource {
  file: string;
  groups: AsyncIterable<Input[]>;
  /** For FASTA, FASTQ and GenBank, if no flag changes their records. */
  raw?: RawSource | undefined;
}

export const placeOf = ({ file, number, id }: Pick<Input, "file" | "number" | "id">): string =>
  `${file}: record ${number} (${quoted(id, 40)})`;

export const noteLine = (file: string, { problem, advice }: ReadingNote): string =>
  `${file}: ${errorInFlags({ problem: [problem], advice })}`;

export class Inputs {
  readonly files: readonly string[];
  /** All that is read: the list of genes and the regions too. */
  readonly paths: readonly string[];
  /** For each table that has been read, the columns that were taken. */
  readonly columns: string[] = [];
  /** What else the user should know about the files that have been read. */
  readonly notes: string[] = [];
  /** How many records, regions or samples have been read, before any were cut into windows or left out. */
  records = 0;
  readonly #flags: Flags;
  readonly #kind: Kind;
  readonly #keepCase: boolean;
  readonly #files: InputFiles;
  readonly #fields: FieldOptions;
  readonly #windows: BaseWindows;
  /** The files, by the id of their first sample. */
  readonly #firstSamples = new Map<string, string>();

  /** `keepsCase` is for a model to which letter case means something. */
  constructor({ flags, operands }: Pick<Arguments, "flags" | "operands">, kind: Kind, keepsCase = false) {
    const unfit: readonly FlagName[] = kind === "expression" ? SEQUENCE_FLAGS : EXPRESSION_FLAGS;
    for (const name of unfit) if (name in flags) invalidArgument(`--${name} is not for a model of the kind "${kind}"`);
    if ("regions" in flags && "pair-column" in flags) invalidArgument("--regions cannot be used with --pair-column");
    this.#flags = flags;
    this.#kind = kind;
    this.#keepCase = keepsCase || (flags["keep-case"] ?? false);
    this.#fields = fieldOptionsOf(flags);
    this.#windows = new BaseWindows(flags, kind);
    this.#files = new InputFiles(operands, [flags.genes, flags.regions]);
    this.files = this.#files.operands;
    this.paths = this.#files.paths;
  }

  /** Undefined if a pipe is among the files. */
  get totalBytes(): number | undefined {
    return this.#files.totalBytes;
  }

  async *read(bar: ProgressBar): AsyncGenerator<Input[]> {
    for await (const { groups } of this.sources(bar)) yield* groups;
  }

  async *sources(bar: ProgressBar): AsyncGenerator<InputSource> {
    const open = (path: string): ByteSource => this.#files.open(path, bar);
    const sources = this.files.map(open);
    const { genes, regions } = this.#flags;
    if (this.#kind === "expression") {
      const list = genes === undefined ? undefined : await readGeneList(open(genes));
      const names = sources.length > 1 ? distinctNames(this.files) : [];
      for (const [i, source] of sources.entries())
        yield { file: source.file, groups: this.#samples(source, list, names[i]) };
    } else if (regions === undefined) {
      for (const source of sources) yield* this.#sourceOf(source);
    } else {
      yield this.#regions(open(regions), sources);
    }
    this.notes.push(...this.#windows.notes());
  }

  #onNote(file: string): (note: ReadingNote) => void {
    return (note) => void (note.code === "columns" ? this.columns : this.notes).push(noteLine(file, note));
  }

  #recordOptions(file: string): TextOptions {
    const { "input-format": format, column, "id-column": idColumn, "no-header": hasNoHeader } = this.#flags;
    const header = hasNoHeader ? false : undefined;
    return { format, kind: this.#kind, column, idColumn, header, keepCase: this.#keepCase, onNote: this.#onNote(file) };
  }

  #end(file: string, records: number): void {
    this.records += records;
    if (records === 0) this.notes.push(`${file}: there are no records`);
  }

  #sourceOf(source: ByteSource): AsyncGenerator<InputSource> {
    const { file } = source;
    const options = { ...this.#recordOptions(file), ...this.#fields, pairColumn: this.#flags["pair-column"] };
    const notes = new Notes(options);
    return withContent(source, (content): InputSource[] => {
      const format = this.#windows.isIdle ? coreFormatOf(content, options) : undefined;
      const raw: RawSource | undefined = format && {
        format,
        keepCase: this.#keepCase,
        chunks: content.chunks,
        onInsertions: (records) => notes.count("insertions", "", records),
        onEnd: (records) => {
          notes.end();
          this.#end(file, records);
        },
      };
      return [{ file, groups: this.#inputs(file, recordsIn(content, options)), raw }];
    });
  }

  #regions(bed: ByteSource, references: readonly ByteSource[]): InputSource {
    const { file } = bed;
    const options = { ...this.#fields, onNote: this.#onNote(file) };
    const groups = readRegionGroups(bed, references, options, this.#recordOptions("the reference"));
    return { file, groups: this.#inputs(file, groups) };
  }

  async *#inputs(file: string, groups: AsyncIterable<FullRecord[]>): AsyncGenerator<Input[]> {
    let number = 0;
    for await (const records of groups) {
      const inputs = records.map(({ id, sequence, pair, fields }) => {
        const input: Input & { content: string } = { file, number: ++number, id, content: sequence };
        if (pair !== undefined) input.pair = pair;
        if (fields) input.fields = fields;
        return input;
      });
      yield* this.#windows.cut(inputs);
    }
    this.#end(file, number);
  }

  /** `name` tells the file from the others, if there are any. */
  async *#samples(source: ByteSource, genes: string[] | undefined, name: string | undefined): AsyncGenerator<Input[]> {
    const { file } = source;
    const { samples, column } = this.#flags;
    let number = 0;
    for await (const sample of readSamples(source, {
      genes,
      samples,
      column,
      ...this.#fields,
      onNote: this.#onNote(file),
    })) {
      if (++number === 1) this.#noteGenes(file, sample);
      // Every file of GDC's, or of Salmon's, calls its sample the same.
      const isNameless = column !== undefined || TPM_COLUMN.test(sample.id);
      const id = isNameless ? (name ?? sample.id) : sample.id;
      if (number === 1) this.#noteSharedName(file, id);
      yield [{ file, number, id, content: sample.values, ...(sample.fields && { fields: sample.fields }) }];
    }
    this.#end(file, number);
  }

  /** Files that one program wrote may all head their sample "count". */
  #noteSharedName(file: string, id: string): void {
    const other = this.#firstSamples.get(id);
    if (other === undefined) this.#firstSamples.set(id, file);
    else
      this.notes.push(
        `${file}: its sample ${quoted(id, 40)} has the name of one in ${other}; pass --column with that header to name them by their files`,
      );
  }

  #noteGenes(file: string, { values, missing, repeated }: Sample): void {
    const all = counted(values.length, "gene");
    const note = (text: string): number => this.notes.push(`${file}: ${text}`);
    if (missing.length > 0)
      note(`missing, and read as 0: ${grouped(missing.length)} of ${all} (${listed(missing, 3)})`);
    if (repeated.length > 0)
      note(`repeated, and read once: ${counted(repeated.length, "gene")} (${listed(repeated, 3)})`);
    if (this.#flags.genes === undefined && this.#flags.model?.includes("bulkrnabert"))
      note(`its ${all} stay in the file's order; pass --genes for the model's`);
  }
}
