// Unpacks a file if it is gzipped, and refuses one that is not text.
import { toText } from "../../utf8.js";
import { reject } from "../faults.js";
import { peek } from "../peek.js";
import { gunzip } from "./gzip.js";
import type { ByteSource } from "./source.js";

const HEAD_BYTES = 2 ** 16;
const GZIP = "\x1f\x8b";

const NOT_TEXT: readonly (readonly [start: string, cause: string])[] = [
  ["\xff\xfe", "this is UTF-16 text; save it as UTF-8"],
  ["\xfe\xff", "this is UTF-16 text; save it as UTF-8"],
  ["PK\x03\x04", "this is a zip archive or an Excel workbook; unpack it, or save it as CSV"],
  ["\xd0\xcf\x11\xe0", "this is an Excel workbook; save it as CSV"],
  ["BZh91AY", "this is packed with bzip2; unpack it first"],
  ["\xfd7zXZ", "this is packed with xz; unpack it first"],
  ["\x28\xb5\x2f\xfd", "this is packed with zstd; unpack it first"],
  ["BAM\x01", "this is a BAM file; convert it to FASTQ"],
  [GZIP, "this is gzipped twice; unpack it once"],
];

export interface Content extends ByteSource {
  /** The start of the text: the same however the stream is cut. */
  head: string;
}

async function headOf(source: AsyncIterator<Uint8Array>, size: number): Promise<[Uint8Array, ByteSource["chunks"]]> {
  let total = 0;
  const [seen, whole] = await peek(source, (chunk) => (total += chunk.length) >= size);
  const head = new Uint8Array(Math.min(total, size));
  let at = 0;
  for (const chunk of seen) {
    head.set(chunk.subarray(0, size - at), at);
    at += chunk.length;
  }
  return [head, whole];
}

const startsWith = (bytes: Uint8Array, start: string): boolean =>
  String.fromCharCode(...bytes.subarray(0, start.length)) === start;

function checkIsText(file: string, head: Uint8Array): void {
  for (const [start, cause] of NOT_TEXT) if (startsWith(head, start)) reject({ file }, cause, "unsupported");
  if (startsWith(head.subarray(257), "ustar"))
    reject({ file }, "this is a tar archive; unpack it first", "unsupported");
  // A few control characters may be a fault in one record, or lie in a column that nobody reads.
  const start = head.subarray(0, 1024);
  const controls = start.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  if (controls > 2 + start.length / 32) reject({ file }, "this is not UTF-8 text", "unsupported");
}

/** Runs `read` over a file's content, and closes the file however the reading ends. */
export async function* withContent<Item>(
  { file, chunks: stored }: ByteSource,
  read: (content: Content) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  let unpacked: ByteSource["chunks"] | undefined;
  try {
    const [start, whole] = await headOf(stored, GZIP.length);
    unpacked = startsWith(start, GZIP) ? gunzip({ file, chunks: whole }) : whole;
    const [bytes, chunks] = await headOf(unpacked, HEAD_BYTES);
    checkIsText(file, bytes);
    const head = toText(bytes);
    if (/^\s*```/.test(head)) reject({ file }, "the text is in a Markdown code fence; remove the lines with ```");
    yield* read({ file, chunks, head });
  } finally {
    await unpacked?.return(undefined);
    await stored.return(undefined);
  }
}
