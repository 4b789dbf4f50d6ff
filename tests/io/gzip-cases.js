// Packed files for both Node's zlib and the browser's pako.
import { gzipSync } from "node:zlib";
import { seeded } from "../support/random.js";
import { bgzipBlock, bgzipBlocks, piecesOf } from "./support.js";

const random = seeded(9);
const fasta = (records) => records.map(([id, bases]) => `>${id}\n${bases}\n`).join("");

export const RECORDS = ["a", "b", "c"].map((id) => [id, random.text("ACGT", 40)]);
const TEXT = fasta(RECORDS);
const members = piecesOf(TEXT, 50).map((piece) => gzipSync(piece));
const blocks = bgzipBlocks(TEXT, 50);

/** With a file name in its header, as the gzip command writes. */
function named(member) {
  const bytes = Buffer.concat([member.subarray(0, 10), Buffer.from("genome.fa\0"), member.subarray(10)]);
  bytes[3] |= 8;
  return bytes;
}

export const WHOLE = {
  "one member": named(gzipSync(TEXT)),
  "stored blocks": gzipSync(TEXT, { level: 0 }),
  "several members": Buffer.concat([gzipSync(""), ...members.map(named), gzipSync("")]),
  bgzip: Buffer.concat(blocks),
  "two bgzip files": Buffer.concat([blocks[0], bgzipBlock(""), ...blocks.slice(1)]),
  "bgzip, then gzip": Buffer.concat([blocks[0], bgzipBlock(""), ...members.slice(1)]),
  "zeros after the last member": Buffer.concat([...members, Buffer.alloc(20)]),
  "zeros after bgzip's last block": Buffer.concat([...blocks, Buffer.alloc(3)]),
};

export const LONG_RECORDS = [["long", random.text("ACGT", 1_500_000)]];
export const LONG_BGZIP = Buffer.concat(bgzipBlocks(fasta(LONG_RECORDS), 65280));

function flipped(bytes, at) {
  const copy = Buffer.from(bytes);
  copy[(at + bytes.length) % bytes.length] ^= 2;
  return copy;
}

// One byte is not yet the signature of gzip.
const everyCut = (name) =>
  Array.from({ length: WHOLE[name].length - 2 }, (_, i) => [
    `${name}, cut at ${i + 2}`,
    WHOLE[name].subarray(0, i + 2),
  ]);

export const DAMAGED = Object.fromEntries([
  ...["one member", "stored blocks", "bgzip"].flatMap(everyCut),
  ["a cut second member", Buffer.concat(members).subarray(0, members[0].length + 1)],
  ["a wrong checksum in the last member", flipped(Buffer.concat(members), -8)],
  ["a wrong checksum in the first member", flipped(Buffer.concat(members), members[0].length - 8)],
  ["a wrong length", flipped(Buffer.concat(members), -4)],
  ["a changed base", flipped(WHOLE["stored blocks"], 30)],
  ["text after the end", Buffer.concat([...members, Buffer.from(">d\nACGT\n")])],
  ["zeros between members", Buffer.concat([members[0], Buffer.alloc(64), ...members.slice(1)])],
  ["zeros, and then text", Buffer.concat([...members, Buffer.alloc(2 ** 17), Buffer.from("A")])],
  ["zeros in place of bgzip's last block", Buffer.concat([...blocks.slice(0, -1), Buffer.alloc(2 ** 17)])],
  ["a long bgzip file without its last block", LONG_BGZIP.subarray(0, -28)],
]);
