import type { BulkEncoder, RecordStream } from "../../tokenizer/bulk.js";
import { type Encoded, findingsOf, type JobOptions, NO_ROWS, refused } from "./job.js";
import type { Chunk } from "./portions.js";

/** Takes one model through the chunks of long records, in order. */
export class LongRecords {
  readonly #encoder: BulkEncoder;
  readonly #options: JobOptions;
  #stream: RecordStream | undefined;

  constructor(encoder: BulkEncoder, options: JobOptions) {
    this.#encoder = encoder;
    this.#options = options;
  }

  /** A record's last result has its findings or its refusal, and no rows. The others are open. */
  *push({ bytes, isLast }: Chunk, ahead: Uint8Array | undefined): Generator<Encoded & { isOpen: boolean }> {
    const stream = (this.#stream ??= this.#encoder.openRecord());
    for (const rows of stream.push(bytes, ahead)) yield { first: 0, rows, findings: [], isOpen: true };
    if (!isLast) return;
    try {
      for (const rows of stream.finish()) yield { first: 0, rows, findings: [], isOpen: true };
      yield { first: 0, rows: NO_ROWS, findings: findingsOf(stream.notices(), this.#options), isOpen: false };
    } catch (error) {
      yield { ...refused(0, error), isOpen: false };
    }
    this.close();
  }

  close(): void {
    this.#stream?.close();
    this.#stream = undefined;
  }
}
