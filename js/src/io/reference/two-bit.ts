// UCSC's .2bit format: genome.ucsc.edu/FAQ/FAQformat.html#format7.
import { allocating } from "../../base/errors.js";
import { firstIndex } from "../../base/search.js";
import { toBytes, toText } from "../../base/utf8.js";
import { reject } from "../faults.js";
import type { Contig, Contigs } from "./contig.js";
import { type Ranges, viewOf } from "./ranges.js";

const SIGNATURE = 0x1a412743;
const BASES = toBytes("TCAG");
const [N, LOWER_CASE] = [0x4e, 0x20];
/** A name of up to 255 bytes, after its length and before its offset. */
const LONGEST_ENTRY = 264;

export const isTwoBit = (head: Uint8Array): boolean =>
  head.length >= 4 && [true, false].some((isLittle) => viewOf(head).getUint32(0, isLittle) === SIGNATURE);

export async function twoBit(file: string, ranges: Ranges, keepCase: boolean): Promise<Contigs> {
  const damaged = (): never => reject({ file }, "the .2bit file is cut or damaged");
  async function exactly(start: number, size: number): Promise<Uint8Array> {
    const bytes = await ranges.read(start, start + size);
    return bytes.length === size ? bytes : damaged();
  }
  const header = viewOf(await exactly(0, 16));
  const isLittle = header.getUint32(0, true) === SIGNATURE;
  const wordAt = async (offset: number): Promise<number> => viewOf(await exactly(offset, 4)).getUint32(0, isLittle);
  const version = header.getUint32(4, isLittle);
  if (version > 1) reject({ file }, `this is version ${version} of .2bit`, { code: "unsupported" });

  /** `table` has the starts of sorted runs, and then their sizes. Calls `use` with the part of each in the range. */
  function forRuns(table: Uint8Array, start: number, end: number, use: (from: number, to: number) => void): void {
    const [view, count] = [viewOf(table), table.length / 8];
    const startOf = (i: number): number => view.getUint32(4 * i, isLittle);
    const endOf = (i: number): number => startOf(i) + startOf(count + i);
    for (let i = firstIndex(count, (run) => endOf(run) > start); i < count && startOf(i) < end; i++)
      use(Math.max(startOf(i), start) - start, Math.min(endOf(i), end) - start);
  }

  /** `next` is where the following record begins. */
  async function open(name: string, offset: number, next: number | undefined): Promise<Contig> {
    const [length, gapCount] = [await wordAt(offset), await wordAt(offset + 4)];
    const masksAt = offset + 12 + 8 * gapCount;
    const maskCount = await wordAt(masksAt - 4);
    const basesAt = masksAt + 8 * maskCount + 4;
    const recordEnd = basesAt + Math.ceil(length / 4);
    if ((await wordAt(basesAt - 4)) !== 0 || (next !== undefined && next > offset && recordEnd > next)) damaged();
    await exactly(recordEnd - 1, 1);
    const gaps = await exactly(offset + 8, 8 * gapCount);
    const masks = await exactly(masksAt, keepCase ? 8 * maskCount : 0);

    async function read(start: number, end: number): Promise<Uint8Array> {
      const first = Math.floor(start / 4);
      const packed = await exactly(basesAt + first, Math.ceil(end / 4) - first);
      const letters = allocating(() => new Uint8Array(end - start));
      for (let i = 0, at = start % 4; i < letters.length; i++, at++)
        letters[i] = BASES[((packed[at >> 2] as number) >> (6 - 2 * (at & 3))) & 3] as number;
      forRuns(gaps, start, end, (from, to) => letters.fill(N, from, to));
      forRuns(masks, start, end, (from, to) => {
        for (let i = from; i < to; i++) letters[i] = (letters[i] as number) | LOWER_CASE;
      });
      return letters;
    }
    return { name, length, read };
  }

  const entries: [name: string, offset: number][] = [];
  let index: Uint8Array = new Uint8Array();
  for (let at = 16, left = header.getUint32(8, isLittle); left > 0; left--) {
    if (index.length < LONGEST_ENTRY) index = await ranges.read(at, at + Math.min(left * LONGEST_ENTRY, 2 ** 16));
    const nameEnd = 1 + (index[0] ?? 0);
    const size = nameEnd + (version === 0 ? 4 : 8);
    if (size > index.length) damaged();
    const view = viewOf(index);
    const offset = version === 0 ? view.getUint32(nameEnd, isLittle) : Number(view.getBigUint64(nameEnd, isLittle));
    if (offset < (at += size) || !Number.isSafeInteger(offset)) damaged();
    entries.push([toText(index.subarray(1, nameEnd)), offset]);
    index = index.subarray(size);
  }
  return entries.map(([name, offset], i) => [name, () => open(name, offset, entries[i + 1]?.[1])]);
}
