import { ScitokError } from "../../errors.js";
import { builtin } from "../../node.js";
import { messageOf } from "../../wording.js";
import { reject } from "../faults.js";
import { fflateInflater } from "./inflate-fflate.js";
import { zlibInflater } from "./inflate-zlib.js";
import { type ByteSource, CHUNK_BYTES, slices } from "./source.js";
import { Tail } from "./tail.js";

/** Deflate can grow a thousandfold, so this bounds what one step makes. */
const STEP_BYTES = 2 ** 16;
const LARGEST_BLOCK = 2 ** 16;
const EMPTY_BLOCK = 28;

/** Both calls give the bytes that they unpacked, and throw if the data is bad. */
export interface Inflater {
  push(packed: Uint8Array): Uint8Array[] | Promise<Uint8Array[]>;
  end(): Uint8Array[] | Promise<Uint8Array[]>;
  close?(): void;
}

/**
 * A bgzip file is a chain of gzip members, so one that is cut between two of them is still valid gzip. Only the empty
 * block that bgzip writes last tells that it is whole.
 */
function endsInFullBgzipBlock(tail: Tail): boolean {
  for (let size = EMPTY_BLOCK; size <= Math.min(LARGEST_BLOCK, tail.length); size++) {
    const start = tail.length - size;
    // The gzip signature with an extra field, the field "BC" of two bytes, and in it the block's size.
    const isBlock =
      tail.wordAt(start) === 0x04088b1f &&
      tail.wordAt(start + 12) === 0x00024342 &&
      (tail.wordAt(start + 16) & 0xffff) === size - 1;
    if (isBlock) return tail.wordAt(tail.length - 4) !== 0;
  }
  return false;
}

/** Unpacks gzip with any number of members. A file that is cut or damaged ends in an error. */
export async function* gunzip({ file, chunks }: ByteSource): AsyncGenerator<Uint8Array> {
  const tail = new Tail();
  const zlib = builtin("node:zlib");
  const inflater = zlib ? zlibInflater(zlib) : fflateInflater(tail);

  async function* unpack(step?: Uint8Array): AsyncGenerator<Uint8Array> {
    try {
      for (const bytes of await (step ? inflater.push(step) : inflater.end())) yield* slices(bytes, CHUNK_BYTES);
    } catch (cause) {
      throw new ScitokError("invalid-input", `${file}: the gzip data is cut or damaged: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  try {
    for await (const chunk of chunks) {
      for (const step of slices(chunk, STEP_BYTES)) {
        tail.append(step);
        yield* unpack(step);
      }
    }
    yield* unpack();
  } finally {
    inflater.close?.();
  }
  if (endsInFullBgzipBlock(tail))
    reject({ file }, "the bgzip data is cut: it lacks the empty block that marks its end");
}
