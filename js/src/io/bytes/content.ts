// Unpacks a file if it is gzipped, and refuses one that is not text.
import { toText } from "../../base/utf8.js";
import { reject } from "../faults.js";
import { peek } from "../peek.js";
import { gunzip } from "./gzip.js";
import type { ByteSource } from "./source.js";

const HEAD_BYTES = 2 ** 16;
const GZIP = "\x1f\x8b";

const NOT_TEXT: readonly (readonly [start: string, name: string, advice: string])[] = [
  ["\xff\xfe", "UTF-16 text", "save it as UTF-8"],
  ["\xfe\xff", "UTF-16 text", "save it as UTF-8"],
  ["PK\x03\x04", "a zip archive or an Excel workbook", "unpack it, or save it as CSV"],
  ["\xd0\xcf\x11\xe0", "an Excel workbook", "save it as CSV"],
  [
    "\x89HDF",
    "an HDF5 file, such as .h5ad, .h5 or .loom",
    "read its cells with a single-cell model, or export its table as CSV",
  ],
  ["PAR1\x15", "a Parquet file", "export its table as CSV"],
  ["BZh91AY", "packed with bzip2", "unpack it first"],
  ["\xfd7zXZ", "packed with xz", "unpack it first"],
  ["\x28\xb5\x2f\xfd", "packed with zstd", "unpack it first"],
  ["BAM\x01", "a BAM file", "convert it to FASTQ"],
  ["BCF\x02", "a BCF file", "convert it to VCF"],
  ["\x43\x27\x41\x1a", "a .2bit file", "it can be read only as the reference of regions or variants"],
  ["%PDF-", "a PDF document", "copy its text into a plain file"],
  ["{\\rtf", "an RTF document", "save it as plain text"],
  ["\x89PNG", "a PNG image", "choose a file of text"],
  ["\xff\xd8\xff", "a JPEG image", "choose a file of text"],
  ["ABIF\0", "a Sanger trace (.ab1)", "export its bases as FASTA"],
  ["\x09\0\0\0\x0eSnapGene", "a SnapGene file", "export it as FASTA or GenBank"],
  ["CRAM\x03", "a CRAM file", "convert it to FASTQ"],
  ["X\n\0\0\0", "an R object (.rds)", "export its table as CSV"],
  ["RDX3\n", "an R workspace", "export its table as CSV"],
  ["\x93NUMPY", "a NumPy array", "export it as CSV, with names"],
  [GZIP, "gzipped twice", "unpack it once"],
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
  for (const [start, name, advice] of NOT_TEXT)
    if (startsWith(head, start)) reject({ file }, `this is ${name}`, { code: "unsupported", advice });
  if (startsWith(head.subarray(257), "ustar"))
    reject({ file }, "this is a tar archive", { code: "unsupported", advice: "unpack it first" });
  // A few control characters may be a fault in one record, or lie in a column that nobody reads.
  const start = head.subarray(0, 1024);
  const controls = start.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  if (controls > 2 + start.length / 32) reject({ file }, "this is not UTF-8 text", { code: "unsupported" });
}

/** Runs `read` over a file's content, and closes the file however the reading ends. */
export async function* withContent<Item>(
  { file, chunks: stored }: ByteSource,
  read: (content: Content) => AsyncIterable<Item> | Iterable<Item>,
): AsyncGenerator<Item, void> {
  let unpacked: ByteSource["chunks"] | undefined;
  try {
    const [start, whole] = await headOf(stored, GZIP.length);
    unpacked = startsWith(start, GZIP) ? gunzip({ file, chunks: whole }) : whole;
    const [bytes, chunks] = await headOf(unpacked, HEAD_BYTES);
    checkIsText(file, bytes);
    const head = toText(bytes).replace(/^\ufeff/, "");
    if (/^\s*```/.test(head))
      reject({ file }, "the text is in a Markdown code fence", { advice: "remove the lines with ```" });
    yield* read({ file, chunks, head });
  } finally {
    await unpacked?.return(undefined);
    await stored.return(undefined);
  }
}
