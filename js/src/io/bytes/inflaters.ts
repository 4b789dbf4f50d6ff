// zlib, which checks each gzip member's checksum and length: Node's own, or else its port to JavaScript.
import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
  ZStream,
} from "pako";
import { CHUNK_BYTES } from "./source.js";

interface Step {
  output: Uint8Array[];
  /** How many of the bytes were read: all, unless a zero follows the end of a member. */
  used: number;
}

/** Both calls throw if the data is bad. */
export interface Inflater {
  push(packed: Uint8Array): Step | Promise<Step>;
  end(): Uint8Array[] | Promise<Uint8Array[]>;
  close?(): void;
}

export function nodeInflater(zlib: typeof import("node:zlib")): Inflater {
  const stream = zlib.createGunzip({ chunkSize: CHUNK_BYTES });
  const output: Uint8Array[] = [];
  const ended = new Promise<void>((resolve) => stream.once("end", resolve));
  let fail: (error: Error) => void;
  stream.on("data", (bytes: Uint8Array) => output.push(bytes));
  // After an error, zlib calls no callback.
  stream.on("error", (error) => fail(error));

  async function step(start: (done: () => void) => unknown): Promise<Uint8Array[]> {
    await new Promise<void>((resolve, reject) => {
      fail = reject;
      start(resolve);
    });
    return output.splice(0);
  }

  return {
    async push(packed) {
      const before = stream.bytesWritten;
      return { output: await step((done) => stream.write(packed, done)), used: stream.bytesWritten - before };
    },
    end() {
      const last = step((done) => ended.then(done));
      stream.end();
      return last;
    },
    close: () => stream.destroy(),
  };
}

/** zlib's `windowBits` for gzip with the largest window. */
const GZIP_WINDOW = 16 + 15;

/** For browsers, whose `DecompressionStream` refuses a second member, and so every bgzip file. */
export function pakoInflater(): Inflater {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW);
  let isBetweenMembers = false;

  function inflateSome(): Uint8Array {
    if (isBetweenMembers) zlibInflateReset(stream);
    if (stream.avail_out === 0)
      Object.assign(stream, { output: new Uint8Array(CHUNK_BYTES), next_out: 0, avail_out: CHUNK_BYTES });
    const start = stream.next_out;
    const status = zlibInflate(stream, Z_NO_FLUSH);
    if (status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR) throw new Error(stream.msg);
    isBetweenMembers = status === Z_STREAM_END;
    return stream.output.subarray(start, stream.next_out);
  }

  return {
    push(packed) {
      Object.assign(stream, { input: packed, next_in: 0, avail_in: packed.length });
      const output: Uint8Array[] = [];
      // Output that is still due comes with the next bytes: a member's trailer is read only after all of it.
      while (stream.avail_in > 0 && !(isBetweenMembers && packed[stream.next_in] === 0)) output.push(inflateSome());
      return { output, used: stream.next_in };
    },
    end() {
      if (!isBetweenMembers) throw new Error("unexpected end of file");
      return [];
    },
  };
}
