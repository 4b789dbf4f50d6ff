import { Gunzip, gzipSync } from "fflate";
import { crc32 } from "./crc32.js";
import type { Inflater } from "./gzip.js";
import type { Tail } from "./tail.js";

/**
 * For browsers, whose `DecompressionStream` stops after the first member. fflate skips each member's checksum and
 * length, so they are checked here, in `tail`, which must hold what was pushed.
 */
export function fflateInflater(tail: Tail): Inflater {
  const output: Uint8Array[] = [];
  let checksum = 0;
  let size = 0;
  let checkedUpTo = 0;

  const stream = new Gunzip((bytes) => {
    checksum = crc32(bytes, checksum);
    size = (size + bytes.length) >>> 0;
    output.push(bytes);
  });
  // Called where a member starts, and so where the one before it ends.
  stream.onmember = (end) => {
    if (tail.wordAt(end - 8) !== checksum || tail.wordAt(end - 4) !== size) throw new Error("incorrect data check");
    checksum = size = 0;
    checkedUpTo = end;
  };

  return {
    push(packed) {
      stream.push(packed);
      return output.splice(0);
    },
    // An empty member of our own starts right at the end of the file only if the last one there is whole.
    end() {
      stream.push(gzipSync(new Uint8Array()));
      if (checkedUpTo !== tail.length) throw new Error("unexpected end of file");
      return output.splice(0);
    },
  };
}
