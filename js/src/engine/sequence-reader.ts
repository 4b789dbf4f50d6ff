import { allocating, outOfMemory, ScitokError } from "../base/errors.js";
import { toText } from "../base/utf8.js";
import { type Engine, SMALL_BYTES } from "./engine.js";
import { InsertionFinder } from "./insertions.js";
import { at, type CoreReader } from "./protocol.js";

export const SEQUENCE_FORMATS = ["fasta", "fastq", "genbank"] as const;
export type SequenceFormat = (typeof SEQUENCE_FORMATS)[number];

export interface SequenceFile {
  /** What messages call it. */
  file: string;
  format: SequenceFormat;
  keepCase: boolean;
  /** For `readSequences`: adds the whole title line, or the first line of GenBank's DEFINITION. */
  titles?: boolean | undefined;
  /** Called at the end if the file is an alignment, with the number of records that have lower-case insertions. */
  onInsertions?: ((records: number) => void) | undefined;
}

/** Records that follow one another in a file, with no object for each. */
export interface PackedRecords {
  /** Each is followed by a line feed. */
  ids: Uint8Array;
  /** The sequences, in ASCII, one after another. */
  bytes: Uint8Array;
  ends: Uint32Array;
  /** Whether the last record goes on, as the first of the next group. */
  isOpen: boolean;
}

/** Runs the core's parser. A group is a view of the core's memory, which `take` must copy before anything else runs. */
async function* parse<Group>(
  engine: Engine,
  chunks: AsyncIterable<Uint8Array>,
  { file, format, keepCase, titles, onInsertions }: SequenceFile,
  take: (records: PackedRecords) => Group,
  groupBytes?: number,
): AsyncGenerator<Group> {
  const reader = engine.core.startReading(SEQUENCE_FORMATS.indexOf(format), keepCase);
  if (reader === null) throw outOfMemory();
  if (titles) reader.listTitles();
  const insertions = onInsertions && format === "fasta" ? new InsertionFinder() : undefined;

  function* after(succeeded: boolean, reader: CoreReader): Generator<Group> {
    let isOpen = false;
    try {
      engine.check(succeeded);
      if (groupBytes !== undefined) {
        const finished = reader.ends().length;
        engine.check(reader.splitRecord(Math.ceil(groupBytes / 2)));
        isOpen = reader.ends().length > finished;
      }
    } catch (error) {
      throw error instanceof ScitokError ? error.within(file) : error;
    } finally {
      const records = { ids: reader.ids(), bytes: reader.sequences(), ends: reader.ends(), isOpen };
      if (records.ends.length > 0) {
        insertions?.add(records, reader.lowerCaseCounts());
        const group = allocating(() => take(records));
        engine.check(reader.dropFinished());
        yield group;
      }
    }
  }

  try {
    const step = Math.min(SMALL_BYTES, groupBytes ?? Infinity);
    let fed = 0;
    try {
      for await (const chunk of chunks) {
        for (let start = 0; start < chunk.length; start += step) {
          const part = chunk.subarray(start, start + step);
          const address = engine.reserve(part.length);
          engine.core.HEAPU8.set(part, address);
          const succeeded = reader.feed(part.length);
          // A short part may be all that a pipe has for now.
          if (succeeded && part.length === step && (fed += step) < (groupBytes ?? 0)) continue;
          fed = 0;
          yield* after(succeeded, reader);
        }
      }
    } catch (error) {
      if (fed > 0) yield* after(true, reader);
      throw error;
    }
    yield* after(reader.finish(), reader);
  } finally {
    reader.delete();
  }
  if (insertions?.records) onInsertions?.(insertions.records);
}

/**
 * Gives a file's records in the groups in which they are finished. Those before a broken record come before its
 * error, which begins with the file's name.
 */
export const readSequences = (
  engine: Engine,
  chunks: AsyncIterable<Uint8Array>,
  file: SequenceFile,
): AsyncGenerator<{ id: string; sequence: string; title?: string }[]> =>
  parse(engine, chunks, file, ({ ids, bytes, ends }) => {
    const [names, sequences] = [toText(ids).split("\n"), toText(bytes)];
    return Array.from(ends, (end, i) => {
      const [name = "", sequence] = [names[i], sequences.slice(i > 0 ? at(ends, i - 1) : 0, end)];
      const tab = name.indexOf("\t");
      return tab < 0 ? { id: name, sequence } : { id: name.slice(0, tab), sequence, title: name.slice(tab + 1) };
    });
  });

/** As `readSequences`, as bytes, in groups of about `groupBytes` of the file. A record of over half that may come in parts. */
export const readSequenceBytes = (
  engine: Engine,
  chunks: AsyncIterable<Uint8Array>,
  file: SequenceFile,
  groupBytes: number,
): AsyncGenerator<PackedRecords> =>
  parse(
    engine,
    chunks,
    file,
    ({ ids, bytes, ends, isOpen }) => ({ ids: ids.slice(), bytes: new Uint8Array(bytes), ends: ends.slice(), isOpen }),
    groupBytes,
  );
