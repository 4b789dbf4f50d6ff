// The core's parsers, on files as tools really write them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compileBundled } from "../../js/dist/engine/bundled.js";
import { startEngine } from "../../js/dist/engine/engine.js";
import { readSequenceBytes, readSequences } from "../../js/dist/engine/sequence-reader.js";
import { seeded } from "../support/random.js";

const engine = await startEngine(compileBundled);

async function* chunksOf(text, size) {
  for (let at = 0; at < text.length; at += size) yield Buffer.from(text.slice(at, at + size), "latin1");
}

async function read(text, { size = text.length, ...file } = {}) {
  const records = [];
  for await (const group of readSequences(engine, chunksOf(text, size), { file: "f", format: "fasta", ...file }))
    records.push(...group.map(({ id, sequence }) => `${id} ${sequence}`));
  return records;
}

test("one NUL may close an alignment, and a run of them is damage", async () => {
  for (const text of [">a\nMK\n>b\nM-\n\0", ">a\nMK\n>b\nM-\0", ">a\nMK\n\0>b\nM-\n\0\n"])
    assert.deepEqual(await read(text), ["a MK", "b M-"]);
  for (const text of [">a\nMK\n\0\0\0", ">a\nMK\n\0MK\n", ">a\nMK\n\0\0>b\nMK\n"])
    await assert.rejects(read(text), /f: record 1 \("a"\), line 3: the sequence has the byte <0x00>/);
});

test("a GenBank record without an accession is named by its locus", async () => {
  const idWith = async (lines) =>
    read(`LOCUS       pX 2 bp\n${lines}\nORIGIN\n        1 ac\n//\n`, { format: "genbank" });
  for (const none of ["unknown", "Unknown", "<unknown id>", "."])
    assert.deepEqual(await idWith(`ACCESSION   ${none}\nVERSION     ${none}.1`), ["pX AC"]);
  assert.deepEqual(await idWith("ACCESSION   U1\nVERSION     unknown"), ["U1 AC"]);
});

test("insertions in an alignment are counted, and soft-masking is not", async () => {
  for (const [text, expected] of [
    [">q\nMKTAY\n>a\nMK-ggAY\n>b\nMKTAY\n>c\nmMKTAY\n", [2]],
    [">q\nACGU\n>a\nAC-aU\n", [1]],
    [">q\nACGT\n>a\nACGTacgt\n", []],
    [">q\nAC-t\n>a\nAC-g\n", []],
    [">q\nMKTAY\n>a\nMK-ggAY\n>b\nMK\n", []],
  ]) {
    const counts = [];
    await read(text, { onInsertions: (records) => counts.push(records) });
    assert.deepEqual(counts, expected, text);
  }
});

test("lines of any width and end, in chunks and parts of any size, give the same records", async () => {
  const random = seeded(4);
  for (let round = 0; round < 200; round++) {
    const sequences = [0, 1, 2].map(() => random.upTo(round % 3 ? "ACGTacgt" : "ACGTacgt".repeat(9) + "*-", 300));
    const [width, end] = [1 + (round % 70) ** 2, ["\n", "\r\n", "\r", "\n"][round % 4]];
    const wrapped = (text) => text.replace(new RegExp(`.{1,${width}}`, "g"), `$&${end}`);
    const format = round % 5 < 3 ? "fasta" : "fastq";
    const record = (bases, i) =>
      format === "fasta"
        ? `>r${i} x${end}${wrapped(bases)}`
        : `@r${i} x${end}${wrapped(bases)}+${end}${wrapped("I".repeat(bases.length))}`;
    const text = sequences.map(record).join("");
    const expected = sequences.map((bases, i) => `r${i} ${bases.toUpperCase()}`);
    assert.deepEqual(await read(text, { format, size: 1 + round }), expected);

    let joined = "";
    let isOpen = false;
    for await (const group of readSequenceBytes(engine, chunksOf(text, 500), { file: "f", format }, 1 + round)) {
      const ids = Buffer.from(group.ids).toString().split("\n");
      group.ends.forEach((last, i) => {
        if (i > 0 || !isOpen) joined += `\n${ids[i]} `;
        joined += Buffer.from(group.bytes.subarray(group.ends[i - 1] ?? 0, last));
      });
      ({ isOpen } = group);
    }
    assert.deepEqual(joined.split("\n").slice(1), expected);

    const line = text.split(end).length;
    await assert.rejects(
      read(`${text}${record("", 3)[0]}z${end}${"A".repeat(round)}\x01${"A".repeat(40)}`, { format, size: 1 + round }),
      new RegExp(`record 4 \\("z"\\), line ${line + 1}: the sequence has the byte`),
    );
  }
});

test("titles are given if they are asked for", async () => {
  for (const [format, text, title] of [
    ["fasta", ">a\tb c \nAC\n", "a\tb c"],
    ["genbank", "LOCUS       a 2 bp\nDEFINITION  b c\nORIGIN\n 1 ac\n//\n", "b c"],
  ]) {
    const { value } = await readSequences(engine, chunksOf(text, 99), { file: "f", format, titles: true }).next();
    assert.deepEqual(value, [{ id: "a", sequence: "AC", title }]);
  }
});

test("records that wait to fill a group still come before a failure to read", async () => {
  async function* cut() {
    yield Buffer.from(">a\nAC\n>b\n".padEnd(2 ** 18, "A"));
    throw new Error("cut");
  }
  const groups = readSequenceBytes(engine, cut(), { file: "f", format: "fasta" }, 2 ** 20);
  assert.equal(Buffer.from((await groups.next()).value.ids).toString(), "a\n");
  await assert.rejects(groups.next(), /cut/);
});
