import { readFileSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import { readExpression, readRecords } from "scitok/io";

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

const sourceOf = (content) => (typeof content === "string" ? Buffer.from(content) : content);

/** Each record as `[id, sequence]`. A string is the file's text. */
export const recordsOf = async (content, options) =>
  (await collect(readRecords(sourceOf(content), options))).map(({ id, sequence }) => [id, sequence]);

export const samplesOf = async (content, options) =>
  (await collect(readExpression(sourceOf(content), options))).map((sample) => ({
    ...sample,
    values: [...sample.values],
  }));

export const lines = (...texts) => `${texts.join("\n")}\n`;

/** A stream of the bytes, cut at these positions. */
export async function* cutAt(bytes, positions) {
  let start = 0;
  for (const end of [...positions, bytes.length]) yield bytes.subarray(start, (start = end));
}

/** One block, as section 4.1 of the SAM specification lays it out. */
export function bgzipBlock(text) {
  const data = Buffer.from(text);
  const header = Buffer.from("1f8b08040000000000ff0600424302000000", "hex");
  const block = Buffer.concat([header, deflateRawSync(data), Buffer.alloc(8)]);
  block.writeUInt16LE(block.length - 1, 16);
  block.writeUInt32LE(crc32(data), block.length - 8);
  block.writeUInt32LE(data.length, block.length - 4);
  return block;
}

export const piecesOf = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, "g"));

/** The blocks of a whole file, with the empty one at its end. */
export const bgzipBlocks = (text, size) => [...piecesOf(text, size), ""].map(bgzipBlock);

/** What a reader tells of a file. */
export async function notesOf(content, options, read = readRecords) {
  const notes = [];
  await collect(read(sourceOf(content), { ...options, onNote: (note) => notes.push(note) }));
  return notes;
}

/** The counts among notes, by code. */
export const countsIn = (notes) =>
  Object.fromEntries(notes.filter((note) => "count" in note).map(({ code, count }) => [code, count]));

/** What record-reference.js recorded. Each of its `alleles` is `[id, start, reference, consensus]`. */
export const recordedReference = () => JSON.parse(readFileSync(new URL("reference.json", import.meta.url), "utf8"));
