// zlib, which checks each gzip member's checksum and length: Node's own, or else the port in pako.ts.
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
