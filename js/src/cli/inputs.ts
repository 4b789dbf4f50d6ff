// From the files on the command line to inputs for the tokenizer.
import { statSync } from "node:fs";
import { basename } from "node:path";
import { isatty } from "node:tty";
import { invalidArgument } from "../checks.js";
import { type ByteSource, byteSource, openSource } from "../io/bytes/source.js";
import { TPM_COLUMN } from "../io/expression/layout.js";
import { readSamples } from "../io/expression/read.js";
import { listed, reject } from "../io/faults.js";
import { readRecordGroups } from "../io/records/read.js";
import type { Kind } from "../types.js";
import { grouped, messageOf, quoted } from "../wording.js";
import type { Arguments, FlagName, Flags } from "./arguments.js";
import type { ProgressBar } from "./progress.js";
import { counted } from "./terminal.js";

export const INPUT_FLAGS = ["clean", "keep-case", "input-format", "column", "unit", "genes", "samples"] as const;

export interface Input {
  file: string;
  /** Within its file, from 1. */
  number: number;
  id: string;
  content: string | Float64Array;
}

export const placeOf = ({ file, number, id }: Input): string => `${file}: record ${number} (${quoted(id, 40)})`;

function sizeOf(file: string): number | undefined {
  if (file === "-") return undefined;
  let stats;
  try {
    stats = statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    reject({ file }, `cannot be read: ${messageOf(error)}`, "not-found");
  }
  if (!stats || stats.isDirectory())
    reject({ file }, stats ? "this is a folder" : "there is no such file", "not-found");
  return stats.isFile() ? stats.size : undefined;
}

const open = (file: string): ByteSource =>
  file === "-" ? byteSource("standard input", () => process.stdin, "invalid-input") : openSource(file);

async function readGenes(file: string): Promise<string[]> {
  const genes: string[] = [];
  for await (const records of readRecordGroups(open(file), { format: "lines" })) {
    for (const { sequence: line } of records) {
      if (/^#/.test(line) || (genes.length === 0 && /^"?(genes?|symbol)([ _]?(id|name|symbol))?"?$/i.test(line)))
        continue;
      if (/[\t,;]/.test(line)) reject({ file }, `a list of genes has one name on each line, not ${quoted(line)}`);
      genes.push(line.replace(/^"(.*)"$/, "$1"));
    }
  }
  return genes.length > 0 ? genes : reject({ file }, "the list of genes is empty");
}

/** The files are checked at once, so that a slip in the last name does not show only after an hour. */
export class Inputs {
  readonly files: readonly string[];
  /** What the user should know about the files that have been read. */
  readonly notes: string[] = [];
  readonly #flags: Flags;
  readonly #isExpression: boolean;
  readonly #totalBytes: number | undefined;

  constructor({ flags, operands }: Arguments, kind: Kind) {
    this.#flags = flags;
    this.#isExpression = kind === "expression";
    const unfit: FlagName[] = this.#isExpression ? ["keep-case", "input-format"] : ["genes", "samples"];
    for (const name of unfit) if (name in flags) invalidArgument(`--${name} is not for a model of the kind "${kind}"`);
    if (operands.length === 0 && isatty(0)) invalidArgument("name a file, or pipe one in");
    this.files = operands.length > 0 ? operands : ["-"];
    if ([...this.files, flags.genes].filter((file) => file === "-").length > 1)
      invalidArgument("standard input can be read only once");
    this.#totalBytes = this.files.reduce((sum, file) => sum + (sizeOf(file) ?? NaN), 0) || undefined;
  }

  async *read(bar: ProgressBar): AsyncGenerator<Input[]> {
    const genes = this.#flags.genes === undefined ? undefined : await readGenes(this.#flags.genes);
    const total = this.#totalBytes;
    let bytes = 0;
    async function* shown({ file, chunks }: ByteSource): ByteSource["chunks"] {
      for await (const chunk of chunks) {
        bar.show(file, (bytes += chunk.length), total);
        yield chunk;
      }
    }
    for (const stored of this.files.map(open)) {
      const source = { file: stored.file, chunks: shown(stored) };
      yield* this.#isExpression ? this.#samples(source, genes) : this.#records(source);
    }
  }

  async *#records(source: ByteSource): AsyncGenerator<Input[]> {
    const { file } = source;
    const { "input-format": format, column, "keep-case": keepCase } = this.#flags;
    let number = 0;
    for await (const records of readRecordGroups(source, { format, column, keepCase })) {
      yield records.map(({ id, sequence }) => ({ file, number: ++number, id, content: sequence }));
    }
    if (number === 0) this.notes.push(`${file}: there are no records`);
  }

  async *#samples(source: ByteSource, genes: string[] | undefined): AsyncGenerator<Input[]> {
    const { file } = source;
    const { samples, column, model } = this.#flags;
    let number = 0;
    for await (const { id, values, missing, repeated } of readSamples(source, { genes, samples, column })) {
      if (++number === 1) {
        const share = `${grouped(missing.length)} of ${counted(values.length, "gene")}`;
        if (missing.length > 0) this.notes.push(`${file}: missing, and read as 0: ${share} (${listed(missing, 3)})`);
        if (repeated.length > 0)
          this.notes.push(
            `${file}: repeated, and read once: ${counted(repeated.length, "gene")} (${listed(repeated, 3)})`,
          );
        if (!genes && model === "bulkrnabert")
          this.notes.push(
            `${file}: its ${counted(values.length, "gene")} stay in the file's order; pass --genes for the model's`,
          );
      }
      // Every GDC file calls its sample the same.
      const isNameless = this.files.length > 1 && (column !== undefined || TPM_COLUMN.test(id));
      yield [{ file, number, id: isNameless ? basename(file) : id, content: values }];
    }
  }
}
