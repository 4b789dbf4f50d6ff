import type { Part } from "./batches.js";
import { ByteParts } from "./byte-parts.js";
import type { Encoder, LongRecord, Result } from "./encoder.js";
import { noRows } from "./rows.js";

/** Takes the parts of long records through the encoder, in order. */
export class LongRecords {
  readonly #encoder: Encoder;
  readonly #findingsFirst: boolean;
  #text = new ByteParts();
  #record: LongRecord | undefined;

  /** With `findingsFirst` each record is encoded twice, which takes less memory than to hold its ids until its end. */
  constructor(encoder: Encoder, findingsFirst: boolean) {
    this.#encoder = encoder;
    this.#findingsFirst = findingsFirst;
  }

  *push(
    { part, isLast }: Part,
    origin: number,
    ahead: Uint8Array | undefined,
  ): Generator<Result & { isOpen: boolean }> {
    const text = this.#text;
    let record = (this.#record ??= this.#encoder.openRecord(text, origin));
    text.push(part);
    for (const results of isLast ? [record.push(part, ahead), record.finish()] : [record.push(part, ahead)])
      for (const result of results) if (!this.#findingsFirst) yield { ...result, isOpen: true };
    if (!isLast) return;
    yield { ...record.verdict(), isOpen: this.#findingsFirst };

    if (this.#findingsFirst) {
      record.close();
      record = this.#record = this.#encoder.openRecord(text, origin);
      for (const results of [...text.parts.map((bytes) => record.push(bytes)), record.finish()])
        for (const result of results) yield { ...result, isOpen: true };
      yield { rows: noRows(), findings: [], isOpen: false };
    }
    this.close();
  }

  close(): void {
    this.#record?.close();
    [this.#record, this.#text] = [undefined, new ByteParts()];
  }
}
