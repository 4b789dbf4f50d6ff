// zlib in JavaScript, for where Node's own is missing. It is loaded with the first gzipped file.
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
import type { Inflater } from "./inflaters.js";
import { CHUNK_BYTES } from "./source.js";

export { ungzip } from "pako";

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
