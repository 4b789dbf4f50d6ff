import type { Inflater } from "./gzip.js";
import { CHUNK_BYTES } from "./source.js";

/** Node's own zlib, which checks each member's checksum and length. */
export function zlibInflater(zlib: typeof import("node:zlib")): Inflater {
  const stream = zlib.createGunzip({ chunkSize: CHUNK_BYTES });
  const output: Uint8Array[] = [];
  let pushed = 0;
  let fail: (error: Error) => void;
  stream.on("data", (bytes: Uint8Array) => output.push(bytes));
  // After an error, zlib calls no callback.
  stream.on("error", (error) => fail(error));

  async function step(start: (done: () => void) => void): Promise<Uint8Array[]> {
    await new Promise<void>((resolve, reject) => {
      fail = reject;
      start(resolve);
    });
    // At a zero byte after a member zlib stops, without an error.
    if (stream.bytesWritten < pushed) throw new Error("other bytes follow the end of a member");
    return output.splice(0);
  }

  return {
    push(packed) {
      pushed += packed.length;
      return step((done) => stream.write(packed, done));
    },
    end: () => step((done) => stream.once("end", done).end()),
    close: () => stream.destroy(),
  };
}
