// Ranges of a bgzipped file, by its .gzi index. The SAM specification (4.1) and bgzip's manual give the formats.
import { builtin } from "../../base/node.js";
import { firstIndex } from "../../base/search.js";
import { joinBytes } from "../../loading/source.js";
import { type Ranges, viewOf } from "./ranges.js";

const HEADER_BYTES = 18;
const LARGEST_BLOCK = 2 ** 16;
const BLOCKS_KEPT = 128;

export const isGzip = (head: Uint8Array): boolean => head[0] === 0x1f && head[1] === 0x8b;

/** The gzip signature with an extra field, which is "BC" and has two bytes. */
export const isBgzf = (head: Uint8Array): boolean =>
  head.length >= HEADER_BYTES && viewOf(head).getUint32(0) === 0x1f8b0804 && viewOf(head).getUint32(12) === 0x42430200;

/** Unpacks the whole blocks that `bytes` consists of. Undefined if it is anything else. */
async function unpack(bytes: Uint8Array): Promise<Uint8Array | undefined> {
  const ungzip = builtin("node:zlib")?.gunzipSync ?? (await import("../bytes/pako.js")).ungzip;
  const parts: Uint8Array[] = [];
  for (let rest = bytes; rest.length > 0;) {
    if (!isBgzf(rest)) return undefined;
    const size = viewOf(rest).getUint16(16, true) + 1;
    if (size > rest.length) return undefined;
    try {
      parts.push(ungzip(rest.subarray(0, size)));
    } catch {
      return undefined;
    }
    rest = rest.subarray(size);
  }
  return joinBytes(parts);
}

/** `misfit` throws, for an index that is not this file's. */
export function bgzfRanges(packed: Ranges, gzi: Uint8Array, misfit: (fault: string) => never): Ranges {
  const view = viewOf(gzi);
  const numberAt = (offset: number): number => Number(view.getBigUint64(offset, true));
  const count = (gzi.length - 8) / 16;
  if (count < 0 || numberAt(0) !== count) misfit("it is no .gzi index, or is cut");
  // The first block is not listed.
  const packedStart = (block: number): number => (block === 0 ? 0 : numberAt(16 * block - 8));
  const plainStart = (block: number): number => (block === 0 ? 0 : numberAt(16 * block));
  const kept = new Map<number, Uint8Array>();

  async function load(block: number): Promise<Uint8Array> {
    const isLast = block === count;
    const start = packedStart(block);
    const end = Math.min(isLast ? Infinity : packedStart(block + 1), start + 2 * LARGEST_BLOCK);
    const bytes = await unpack(await packed.read(start, end));
    if (!bytes || (!isLast && bytes.length !== plainStart(block + 1) - plainStart(block)))
      misfit(`block ${block + 1} is not where it says, or is damaged`);
    if (kept.size === BLOCKS_KEPT) kept.delete(kept.keys().next().value as number);
    kept.set(block, bytes);
    return bytes;
  }

  return {
    async read(start, end) {
      const parts: Uint8Array[] = [];
      let block = firstIndex(count, (i) => plainStart(i + 1) > start);
      for (; block <= count && plainStart(block) < end; block++) {
        const bytes = kept.get(block) ?? (await load(block));
        parts.push(bytes.subarray(Math.max(0, start - plainStart(block)), end - plainStart(block)));
      }
      return joinBytes(parts);
    },
  };
}
