import { at } from "../../engine/protocol.js";
import { toText } from "../../base/utf8.js";
import type { Input } from "../inputs.js";

/** All that is known of a record, apart from its sequence. */
export type RecordInfo = Omit<Input, "content" | "pair">;

/** Records that follow one another, in whichever form their reader gives them. */
export interface Records {
  readonly count: number;
  info(index: number): RecordInfo;
  /** Where the records are nothing but ids, these are their bytes: id `i` lies from `starts[i]` to a line feed. */
  packedIds?(): { bytes: Uint8Array; starts: Uint32Array };
}

export const listedRecords = (inputs: readonly Input[]): Records => ({
  count: inputs.length,
  info: (index) => inputs[index] as Input,
});

const LINE_FEED = 10;

/** Records of a sequence file, for which no object is made until one is asked for. */
export class NamedRecords implements Records {
  readonly count: number;
  readonly #file: string;
  readonly #firstNumber: number;
  readonly #ids: { bytes: Uint8Array; starts: Uint32Array };

  constructor(file: string, firstNumber: number, ids: { bytes: Uint8Array; starts: Uint32Array }) {
    this.count = ids.starts.length - 1;
    this.#file = file;
    this.#firstNumber = firstNumber;
    this.#ids = ids;
  }

  /** `bytes` holds `count` ids, each followed by a line feed. */
  static of(file: string, firstNumber: number, bytes: Uint8Array, count: number): NamedRecords {
    const starts = new Uint32Array(count + 1);
    for (let i = 0, next = 1; i < bytes.length; i++) if (bytes[i] === LINE_FEED) starts[next++] = i + 1;
    return new NamedRecords(file, firstNumber, { bytes, starts });
  }

  slice(first: number, end: number): NamedRecords {
    const { bytes, starts } = this.#ids;
    return new NamedRecords(this.#file, this.#firstNumber + first, { bytes, starts: starts.subarray(first, end + 1) });
  }

  info(index: number): RecordInfo {
    const { bytes, starts } = this.#ids;
    const id = toText(bytes.subarray(at(starts, index), at(starts, index + 1) - 1));
    return { file: this.#file, number: this.#firstNumber + index, id };
  }

  packedIds(): { bytes: Uint8Array; starts: Uint32Array } {
    return this.#ids;
  }
}
