import { allocating, outOfMemory } from "../errors.js";
import { toText } from "../utf8.js";
import { type Engine, SMALL_BYTES } from "./engine.js";
import type { CoreReader } from "./protocol.js";

export const SEQUENCE_FORMATS = ["fasta", "fastq", "genbank"] as const;
export type SequenceFormat = (typeof SEQUENCE_FORMATS)[number];

/**
 * Runs the core's parser for a format over a file's chunks, and gives the records in the groups in which they are
 * finished. Those before a broken record come before its error, which begins with `file`.
 */
export async function* readSequences(
  engine: Engine,
  chunks: AsyncIterable<Uint8Array>,
  { format, keepCase, file }: { format: SequenceFormat; keepCase: boolean; file: string },
): AsyncGenerator<{ id: string; sequence: string }[]> {
  const reader = engine.core.startReading(SEQUENCE_FORMATS.indexOf(format), keepCase);
  if (reader === null) throw outOfMemory();

  function* after(succeeded: boolean, reader: CoreReader): Generator<{ id: string; sequence: string }[]> {
    try {
      engine.check(succeeded, () => `${file}: `);
    } finally {
      if (reader.ends().length > 0) yield takeFinished(engine, reader);
    }
  }

  try {
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; start += SMALL_BYTES) {
        const part = chunk.subarray(start, start + SMALL_BYTES);
        const address = engine.reserve(part.length);
        engine.core.HEAPU8.set(part, address);
        yield* after(reader.feed(part.length), reader);
      }
    }
    yield* after(reader.finish(), reader);
  } finally {
    reader.delete();
  }
}

function takeFinished(engine: Engine, reader: CoreReader): { id: string; sequence: string }[] {
  const ids = toText(reader.ids()).split("\n");
  const sequences = allocating(() => toText(reader.sequences()));
  let start = 0;
  const records = Array.from(reader.ends(), (end, i) => ({
    id: ids[i] ?? "",
    sequence: sequences.slice(start, (start = end)),
  }));
  engine.check(reader.dropFinished());
  return records;
}
