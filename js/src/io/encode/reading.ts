// From what the caller has to batches: opens the files, chooses their readers, and notes what they say.
import { invalidArgument, isBytes } from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import type { Tokenizer } from "../../base/types.js";
import { counted, described, quoted, tagOf } from "../../base/wording.js";
import type { PackedRecords } from "../../engine/sequence-reader.js";
import type { Runner } from "../../tokenizer/runner.js";
import { CoreBackedTokenizer } from "../../tokenizer/tokenizer.js";
import { withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { readGeneList } from "../expression/gene-list.js";
import { gathered } from "../groups.js";
import { peek } from "../peek.js";
import type { TextOptions } from "../records/columns.js";
import { packedRecordsIn, recordsIn } from "../records/read.js";
import { openReference } from "../reference/source.js";
import { readRegionGroups } from "../regions/read.js";
import { readAlleleGroups } from "../variants/alleles.js";
import type { FileSource, ReadingNote } from "../types.js";
import { type Batch, batchesOfFile, batchesOfInputs } from "./batches.js";
import type { Cutter } from "./cutter.js";
import { capitalBasesTest, judged, kindToExpect, readsBothKinds } from "./kinds.js";
import type { Plan } from "./plan.js";
import { changed, type Input, inputOf, type Read } from "./records.js";
import { samplesOfFiles } from "./samples.js";
import type { EncodeRecordsOptions, InputRecord, RecordSource, Summary } from "./types.js";

const GIVEN = "the input";

const isRecord = (item: unknown): item is InputRecord =>
  tagOf(item) === "Object" && ("sequence" in (item as object) || "values" in (item as object));

function readOf(record: unknown): Read {
  if (!isRecord(record) || typeof record.id !== "string")
    invalidArgument(`a record must have an id and a sequence or values, and one is ${described(record)}`);
  const { id, fields } = record;
  const pair = "pair" in record ? record.pair : undefined;
  const sequence: unknown = "sequence" in record ? record.sequence : record.values;
  if (typeof sequence !== "string" && tagOf(sequence) !== "Float64Array")
    invalidArgument(`the record ${quoted(id, 40)} needs a string or a Float64Array, not ${described(sequence)}`);
  return { id, sequence: sequence as Read["sequence"], pair, fields };
}

async function* readsOf(records: AsyncIterable<unknown>): AsyncGenerator<Read> {
  for await (const record of records) yield readOf(record);
}

async function* itemsOf(source: Iterable<unknown> | AsyncIterable<unknown>): AsyncGenerator {
  yield* source;
}

export class Reading {
  readonly #tokenizer: Tokenizer;
  readonly #runner: Runner;
  readonly #options: EncodeRecordsOptions;
  readonly #cutter: Cutter;
  readonly #summary: Summary;
  readonly #size: number;
  #loaded = 0;

  /** `size` is that of a batch, in letters. */
  constructor(tokenizer: Tokenizer, { options, summary }: Plan, cutter: Cutter, size: number) {
    this.#tokenizer = tokenizer;
    this.#runner = CoreBackedTokenizer.runnerOf(tokenizer);
    this.#options = options;
    this.#cutter = cutter;
    this.#summary = summary;
    this.#size = size;
  }

  /** Only its first item tells whether an iterable holds records, files or the bytes of one file. */
  async *batches(source: RecordSource): AsyncGenerator<Batch, void> {
    const isIterable = Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source);
    if (
      !isIterable ||
      "stream" in Object(source) ||
      typeof source === "string" ||
      isBytes(source) ||
      tagOf(source) === "ReadableStream"
    )
      return yield* this.#ofFiles([source as FileSource]);
    if (Array.isArray(source) && source.length > 0 && !isRecord(source[0])) return yield* this.#ofFiles(source);
    const items = itemsOf(source as AsyncIterable<unknown>);
    try {
      const [[first], whole] = await peek(items, () => true);
      if (typeof first === "string" || isBytes(first)) return yield* this.#ofFiles([whole as FileSource]);
      const { unit } = this.#options;
      if (unit === "counts" || unit === "fpkm")
        invalidArgument(phrase`${option("unit", unit)} is for files, which have all genes and their lengths`);
      const rival = (["regions", "variants", "genes"] as const).find((name) => this.#options[name] !== undefined);
      if (rival) invalidArgument(phrase`${option(rival)} is for files, not for records that have been read`);
      yield* this.#judged(GIVEN, this.#ofGroups(GIVEN, gathered(readsOf(whole), this.#size)));
    } finally {
      await items.return(undefined);
    }
  }

  async *#ofFiles(files: readonly FileSource[]): AsyncGenerator<Batch, void> {
    const { regions, variants, keep, label, flank, length, firstPosition, skipMismatches } = this.#options;
    const listing = regions ?? variants;
    if (listing === undefined || this.#tokenizer.kind === "expression") {
      const sources = files.map((file) => this.#watch(openSource(file)));
      if (this.#tokenizer.kind === "expression") return yield* this.#ofSamples(sources);
      for (const source of sources) yield* this.#judged(source.file, this.#ofFile(source));
      return;
    }
    const sources = files.map((file) => this.#watch(openReference(file)));
    const list = this.#watch(openSource(listing));
    const options = { keep, label, onNote: this.#onNote(list.file) };
    const referenceOptions = this.#recordOptions("the reference");
    const ofVariants = { ...options, flank, length, firstPosition, skipMismatches, verbatim: this.#runner.isVerbatim };
    const groups =
      variants === undefined
        ? readRegionGroups(list, sources, options, referenceOptions)
        : readAlleleGroups(this.#tokenizer, list, sources, ofVariants, referenceOptions);
    yield* this.#ofGroups(list.file, groups);
  }

  #judged(file: string, batches: AsyncGenerator<Batch, void>): AsyncGenerator<Batch, void> {
    // Whoever keeps refused records is told of each.
    const expected = this.#options.keepRefused ? undefined : kindToExpect(this.#runner);
    return expected ? judged(file, batches, expected) : batches;
  }

  #watch<Source extends ByteSource>(source: Source): Source {
    return { ...source, chunks: this.#watched(source) };
  }

  async *#watched({ file, chunks }: ByteSource): ByteSource["chunks"] {
    for await (const chunk of chunks) {
      this.#options.signal?.throwIfAborted();
      this.#options.onProgress?.({ file, loaded: (this.#loaded += chunk.length) });
      yield chunk;
    }
  }

  #note(code: string, file: string, problem: string): void {
    this.#summary.notes.push({ code, file, problem, advice: [] });
  }

  #onNote(file: string): (note: ReadingNote) => void {
    return (note) => void this.#summary.notes.push({ ...note, file });
  }

  #recordOptions(file: string): TextOptions {
    const { inputFormat: format, column, idColumn, noHeader, keepCase } = this.#options;
    const { kind, caseMatters } = this.#tokenizer;
    const header = noHeader ? false : undefined;
    const reading = {
      keepCase: caseMatters || keepCase,
      verbatim: this.#runner.isVerbatim,
      onNote: this.#onNote(file),
    };
    return { format, kind, column, idColumn, header, ...reading };
  }

  #end(file: string, records: number): void {
    this.#summary.records += records;
    if (records === 0) this.#note("no-records", file, "there are no records");
  }

  #ofFile(source: ByteSource): AsyncGenerator<Batch, void> {
    const { keep, label, pairColumn } = this.#options;
    const options = { ...this.#recordOptions(source.file), keep, label, pairColumn };
    const { isIdle, takesParts } = this.#cutter;
    const needsWhole = readsBothKinds(this.#runner);
    return withContent(source, (content) => {
      const packed = isIdle && !needsWhole ? packedRecordsIn(content, options, this.#size) : undefined;
      if (packed) return this.#ofPacked(source.file, packed);
      return this.#ofGroups(
        source.file,
        recordsIn(content, options, takesParts && !needsWhole ? this.#size : undefined),
      );
    });
  }

  async *#ofPacked(file: string, groups: AsyncGenerator<PackedRecords>): AsyncGenerator<Batch, void> {
    let records = 0;
    for await (const batch of batchesOfFile(file, groups)) {
      if (!("part" in batch.letters) || batch.letters.isFirst) records += batch.records.count;
      batch.records = this.#cutter.withSplits(batch.records);
      yield batch;
    }
    this.#end(file, records);
  }

  async *#ofGroups(file: string, groups: AsyncIterable<readonly Read[]>): AsyncGenerator<Batch, void> {
    const hasCapitalBases = readsBothKinds(this.#runner) ? capitalBasesTest() : undefined;
    let [number, lowered] = [0, 0];
    for await (const records of groups) {
      const inputs = records.map((record): Input => {
        const input = inputOf(record, file, record.goesOn ? number + 1 : ++number);
        if (typeof input.sequence !== "string" || !hasCapitalBases?.(input.sequence)) return input;
        lowered++;
        return changed(input, { sequence: input.sequence.toLowerCase(), alt: input.alt?.toLowerCase() });
      });
      yield* batchesOfInputs(this.#cutter.familiesOf(inputs), this.#size);
    }
    if (lowered > 0)
      this.#note(
        "lower-cased",
        file,
        `read the bases of ${counted(lowered, "record")} in lower case, as capitals are residues to this model`,
      );
    this.#end(file, number);
  }

  async *#ofSamples(sources: readonly ByteSource[]): AsyncGenerator<Batch, void> {
    const { samples, unit, keep, label, column, genes: given } = this.#options;
    const isList = given === undefined || Array.isArray(given);
    const genes = isList
      ? (given as string[] | undefined)
      : await readGeneList(this.#watch(openSource(given as FileSource)));
    const ofModel = { expects: this.#tokenizer.expects, verbatim: this.#runner.isVerbatim };
    const options = { genes, samples, unit, keep, label, column: column?.toString(), ...ofModel };
    for (const [file, groups] of samplesOfFiles(sources, options, this.#summary.notes))
      yield* this.#ofGroups(file, groups);
  }
}
