// A FASTA file by its .fai index, which faidx(5) describes. All that is read is held against what the index says.
import { allocating } from "../../base/errors.js";
import { toText } from "../../base/utf8.js";
import { quoted } from "../../base/wording.js";
import type { Contig, Contigs } from "./contig.js";
import type { Ranges } from "./ranges.js";

const LONGEST_TITLE = 2 ** 20;
/** Up to this width, whole lines are read, so that their ends show that the index still fits. */
const WIDEST_CHECKED = 4096;
const [LINE_FEED, SPACE, TITLE_MARK] = [0x0a, 0x20, 0x3e];

interface Entry {
  name: string;
  length: number;
  offset: number;
  lineLetters: number;
  lineBytes: number;
}

type Misfit = (fault: string) => never;

const offsetOf = ({ offset, lineLetters, lineBytes }: Entry, position: number): number =>
  offset + Math.floor(position / lineLetters) * lineBytes + (position % lineLetters);

/** Just after its last letter. */
const endOf = (entry: Entry): number => (entry.length === 0 ? entry.offset : offsetOf(entry, entry.length - 1) + 1);

function entriesOf(fai: string, misfit: Misfit): Entry[] {
  const entries = fai.split(/\r\n?|\n/).flatMap((text, i) => {
    const line = text.trim();
    if (line === "") return [];
    const [, name = "", ...numbers] = /^([^\t]+)\t(\d{1,15})\t(\d{1,15})\t(\d{1,15})\t(\d{1,15})$/.exec(line) ?? [];
    const [length = 1, offset = 0, lineLetters = 0, lineBytes = 0] = numbers.map(Number);
    if (length > 0 && (lineLetters === 0 || lineBytes < lineLetters))
      misfit(`line ${i + 1} is no entry of a .fai index`);
    return { name, length, offset, lineLetters, lineBytes };
  });
  return entries.length > 0 ? entries.sort((a, b) => a.offset - b.offset) : misfit("it is empty");
}

/** The letters of `bytes`, which begin at a line's `column`. Undefined unless the lines end where the index says. */
function lettersIn(
  bytes: Uint8Array,
  column: number,
  { lineLetters, lineBytes }: Entry,
  keepCase: boolean,
): Uint8Array | undefined {
  const letters = allocating(() => new Uint8Array(bytes.length));
  let count = 0;
  for (let i = 0; i < bytes.length; column = 0) {
    for (const end = Math.min(bytes.length, i + lineLetters - column); i < end; i++) {
      const byte = bytes[i] as number;
      if (byte <= SPACE || byte === TITLE_MARK) return undefined;
      letters[count++] = !keepCase && byte >= 0x61 && byte <= 0x7a ? byte - 0x20 : byte;
    }
    if (i === bytes.length) break;
    for (const end = i + lineBytes - lineLetters; i < end; i++) if ((bytes[i] as number) > SPACE) return undefined;
    if (bytes[i - 1] !== LINE_FEED) return undefined;
  }
  return letters.subarray(0, count);
}

/** `misfit` throws, for an index that is not this file's. */
export async function indexedFasta(file: Ranges, fai: string, keepCase: boolean, misfit: Misfit): Promise<Contigs> {
  const entries = entriesOf(fai, misfit);

  async function open(entry: Entry, previous: Entry | undefined): Promise<Contig> {
    const { name, length, offset, lineLetters } = entry;
    const moved = (): never => misfit(`${quoted(name, 80)} is not where it says`);
    const before = toText(await file.read(Math.max(previous ? endOf(previous) : 0, offset - LONGEST_TITLE), offset));
    const title = before.slice(before.lastIndexOf("\n", before.length - 2) + 1);
    if (!title.endsWith("\n") || /^>\s*(\S+)/.exec(title)?.[1] !== name) moved();
    const after = toText(await file.read(endOf(entry), endOf(entry) + 256));
    const isLast = entry === entries.at(-1);
    if (!(isLast ? /^\s*$/ : length > 0 ? /^[^\S\n]*\n\s*(>|$)/ : /^\s*>/).test(after))
      misfit(`${quoted(name, 80)} does not end ${isLast ? "the file" : "where it says"}`);

    async function read(start: number, end: number): Promise<Uint8Array> {
      if (start === end) return new Uint8Array();
      const reach = lineLetters <= WIDEST_CHECKED ? lineLetters : 0;
      const [from, to] = [Math.max(0, start - reach), Math.min(length, end + reach)];
      const bytes = await file.read(offsetOf(entry, from), offsetOf(entry, to - 1) + 1);
      const letters = lettersIn(bytes, from % lineLetters, entry, keepCase);
      return letters?.length === to - from ? letters.subarray(start - from, end - from) : moved();
    }
    await read(Math.max(0, length - 1), length);
    return { name, length, read };
  }

  // Almost any change to the file moves its last record.
  await open(entries.at(-1) as Entry, entries.at(-2));
  return entries.map((entry, i) => [entry.name, () => open(entry, entries[i - 1])]);
}
