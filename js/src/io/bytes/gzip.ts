import { ScitokError } from "../../base/errors.js";
import { builtin } from "../../base/node.js";
import { messageOf } from "../../base/wording.js";
import { reject } from "../faults.js";
import { nodeInflater } from "./inflaters.js";
import { type ByteSource, CHUNK_BYTES, slices } from "./source.js";
import { Tail } from "./tail.js";

/** Deflate can grow a thousandfold, so this bounds what one step makes. */
const STEP_BYTES = 2 ** 16;
const LARGEST_BLOCK = 2 ** 16;
const EMPTY_BLOCK = 28;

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

/** Unpacks gzip with any number of members, and zeros after the last. A cut or damaged file ends in an error. */
export async function* gunzip({ file, chunks }: ByteSource): AsyncGenerator<Uint8Array> {
  const tail = new Tail();
  const zlib = builtin("node:zlib");
  const inflater = zlib ? nodeInflater(zlib) : (await import("./pako.js")).pakoInflater();
  let isInPadding = false;

  async function push(step: Uint8Array): Promise<Uint8Array[]> {
    const { output, used } = isInPadding ? { output: [], used: 0 } : await inflater.push(step);
    tail.append(step.subarray(0, used));
    isInPadding = used < step.length;
    if (step.subarray(used).some(Boolean)) throw new Error("other bytes follow the end of a member");
    return output;
  }

  async function* unpack(step?: Uint8Array): AsyncGenerator<Uint8Array> {
    try {
      for (const bytes of await (step ? push(step) : inflater.end())) yield* slices(bytes, CHUNK_BYTES);
    } catch (cause) {
      const problem = `${file}: the gzip data is cut or damaged: ${messageOf(cause)}`;
      throw new ScitokError("invalid-input", problem, { cause });
    }
  }

  try {
    for await (const chunk of chunks) {
      for (const step of slices(chunk, STEP_BYTES)) yield* unpack(step);
    }
    yield* unpack();
  } finally {
    inflater.close?.();
  }
  if (endsInFullBgzipBlock(tail))
    reject({ file }, "the bgzip data is cut: it lacks the empty block that marks its end");
}
