// Runs the parsers of FASTA, FASTQ and GenBank.
import { allocating, outOfMemory, ScitokError } from "../base/errors.js";
import { toText } from "../base/utf8.js";
import { messageOf } from "../base/wording.js";
import { mainEngine } from "./engine.js";

export const SEQUENCE_FORMATS = ["fasta", "fastq", "genbank"] as const;
export type SequenceFormat = (typeof SEQUENCE_FORMATS)[number];

const OMISSIONS = ["insertions", "missing-values", "structures", "numbering", "lower-case"] as const;
const CHUNK_BYTES = 2 ** 18;

/** `ReadingOptions` in cpp/records/record_reader.h says what these mean. */
export interface SequenceFile {
  /** What messages call it. */
  file: string;
  format: SequenceFormat;
  keepCase?: boolean | undefined;
  titles?: boolean | undefined;
  verbatim?: boolean | undefined;
  alignmentColumns?: number | undefined;
  /** Called at the end for each kind of omission, with the number of records that had it. */
  onOmission?: ((omission: (typeof OMISSIONS)[number], records: number) => void) | undefined;
}

/** Records that follow one another in a file, with no object for each. */
export interface PackedRecords {
  /** Each is followed by a line feed. With `titles`, a tab and the title come before that. */
  ids: Uint8Array;
  idEnds: Uint32Array;
  /** The sequences, in ASCII, one after another. */
  bytes: Uint8Array;
  ends: Uint32Array;
  /** Whether the last record goes on, as the first of the next group. */
  isOpen: boolean;
}

/** cpp/bindings/records.cpp is the other side. A call that gives false has failed. The arrays are views of its memory. */
interface Parser {
  start(format: number, keepCase: boolean, titles: boolean, verbatim: boolean, alignmentColumns: number): boolean;
  resizeChunk(size: number): boolean;
  chunk(): Uint8Array;
  feed(): boolean;
  finish(): boolean;
  splitRecord(letters: number): boolean;
  dropFinished(): boolean;
  ids(): Uint8Array;
  idEnds(): Uint32Array;
  sequences(): Uint8Array;
  ends(): Uint32Array;
  lines(): Uint32Array;
  omissions(): Uint32Array;
  failure(): Uint8Array;
  isOverLimit(): boolean;
  delete(): void;
}

interface ParserModule {
  /** Null if memory has run out. */
  newParser(): Parser | null;
}

let ownModule: Promise<unknown> | undefined;

/** The engine, if it is running. Otherwise a small module is loaded, which a bundler keeps in a file of its own. */
async function parserModule(): Promise<ParserModule> {
  if (mainEngine.running) return (await mainEngine.running).bindings as ParserModule;
  ownModule ??= import("#parsers").then(({ startParsers }) => startParsers());
  return (await ownModule.catch((cause: unknown) => {
    ownModule = undefined;
    const advice = "they need WebAssembly with SIMD, and under a Content Security Policy 'wasm-unsafe-eval'";
    throw new ScitokError("unsupported", `scitok's parsers cannot start (${messageOf(cause)})`, { cause, advice });
  })) as ParserModule;
}

function newParser(module: ParserModule): Parser {
  const parser = module.newParser();
  if (parser === null) throw outOfMemory();
  return parser;
}

/**
 * Gives a file's records in groups. Those before a broken record come before its error. `take` must copy what it
 * needs: `lines` has two for each record, on which it and its sequence begin. With `groupBytes`, a group holds about
 * that many letters, and a record of over half that may come in parts.
 */
export async function* parseSequences<Group>(
  chunks: AsyncIterable<Uint8Array>,
  { file, format, keepCase = false, titles = false, verbatim = false, alignmentColumns = -1, onOmission }: SequenceFile,
  take: (records: PackedRecords, lines: Uint32Array) => Group,
  groupBytes?: number,
): AsyncGenerator<Group> {
  const parser = newParser(await parserModule());

  function check(succeeded: boolean): void {
    if (succeeded) return;
    const message = toText(parser.failure());
    if (message === "") throw outOfMemory().within(file);
    throw new ScitokError(parser.isOverLimit() ? "limit" : "invalid-input", `${file}: ${message}`);
  }

  function* finishedAfter(succeeded: boolean): Generator<Group> {
    let isOpen = false;
    try {
      check(succeeded);
      if (groupBytes !== undefined) {
        const finished = parser.ends().length;
        check(parser.splitRecord(Math.ceil(groupBytes / 2)));
        isOpen = parser.ends().length > finished;
      }
    } finally {
      const records = {
        ids: parser.ids(),
        idEnds: parser.idEnds(),
        bytes: parser.sequences(),
        ends: parser.ends(),
        isOpen,
      };
      if (records.ends.length > 0) {
        const group = allocating(() => take(records, parser.lines()));
        check(parser.dropFinished());
        yield group;
      }
    }
  }

  try {
    check(parser.start(SEQUENCE_FORMATS.indexOf(format), keepCase, titles, verbatim, alignmentColumns));
    const step = Math.min(CHUNK_BYTES, groupBytes ?? Infinity);
    const lettersPerStep = format === "fastq" ? step / 2 : step;
    let fed = 0;
    try {
      for await (const chunk of chunks) {
        for (let start = 0; start < chunk.length; start += step) {
          const part = chunk.subarray(start, start + step);
          check(parser.resizeChunk(part.length));
          parser.chunk().set(part);
          const succeeded = parser.feed();
          // A short part may be all that a pipe has for now.
          if (succeeded && part.length === step && (fed += lettersPerStep) < (groupBytes ?? 0)) continue;
          fed = 0;
          yield* finishedAfter(succeeded);
        }
      }
    } catch (error) {
      if (fed > 0) yield* finishedAfter(true);
      throw error;
    }
    yield* finishedAfter(parser.finish());
    const counts = parser.omissions().slice();
    OMISSIONS.forEach((omission, i) => onOmission?.(omission, counts[i] ?? 0));
  } finally {
    parser.delete();
  }
}
