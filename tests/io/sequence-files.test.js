// The parsers of FASTA, FASTQ and GenBank, on files as tools really write them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readRecords } from "scitok/io";
import { parseSequences } from "../../js/dist/engine/sequence-reader.js";
import { failure } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { collect, countsIn, cutAt, lines, notesOf } from "./support.js";

const copyOfPacked = ({ ids, bytes, ends, isOpen }) => ({
  ids: ids.slice(),
  bytes: bytes.slice(),
  ends: ends.slice(),
  isOpen,
});

const readPacked = (chunks, format, groupBytes) =>
  parseSequences(chunks, { file: "f", format }, copyOfPacked, groupBytes);

async function* chunksOf(text, size) {
  for (let at = 0; at < text.length; at += size) yield Buffer.from(text.slice(at, at + size), "latin1");
}

async function read(text, { size = text.length, ...options } = {}) {
  const records = readRecords({ name: "f", stream: chunksOf(text, size) }, { format: "fasta", ...options });
  return (await collect(records)).map(({ id, sequence }) => `${id} ${sequence}`);
}

test("one NUL may close an alignment, and a run of them is damage", async () => {
  for (const text of [">a\nMK\n>b\nM-\n\0", ">a\nMK\n>b\nM-\0", ">a\nMK\n\0>b\nM-\n\0\n"])
    assert.deepEqual(await read(text), ["a MK", "b M-"]);
  for (const text of [">a\nMK\n\0\0", ">a\nMK\n\0MK\n", ">a\nMK\n\0\0>b\nMK\n"])
    await assert.rejects(read(text), /f: record 1 \("a"\), line 3: the sequence has the byte <0x00>/);
});

test("a GenBank record without an accession is named by its locus", async () => {
  const idWith = async (lines) =>
    read(`LOCUS       pX 2 bp\n${lines}\nORIGIN\n        1 ac\n//\n`, { format: "genbank" });
  for (const none of ["unknown", "Unknown", "<unknown id>", "."])
    assert.deepEqual(await idWith(`ACCESSION   ${none}\nVERSION     ${none}.1`), ["pX AC"]);
  assert.deepEqual(await idWith("ACCESSION   U1\nVERSION     unknown"), ["U1 AC"]);
});

const TEN = "MKTAYIAKQR";

/** `[text, records, counts]` */
const FASTA_FORMS = {
  A3M: [
    ">q\nMKTAY\n>a\nMK-ggAY\n>b\nMKTAY\n>c\nmMKTAY\n",
    ["q MKTAY", "a MK-AY", "b MKTAY", "c MKTAY"],
    { insertions: 2 },
  ],
  "A3M of RNA": [">q\nACGU\n>a\nAC-aU\n", ["q ACGU", "a AC-U"], { insertions: 1 }],
  A2M: [">q\nMK..TAY\n>a\nMKgg-AY\n", ["q MKTAY", "a MK-AY"], { insertions: 1 }],
  "HH-suite's A3M": [
    ">ss_pred\nCHHHC\n>ss_conf\n98765\n>q\nMKTAY\n>a\nMK-gAY\n",
    ["q MKTAY", "a MK-AY"],
    { insertions: 1 },
  ],
  "ColabFold's A3M": [
    "#5\t1\n>101\nMKTAY\n>a\nMK-gAY\n\0>102\nML\n>b\nMwL\n",
    ["101 MKTAY", "a MK-AY", "102 ML", "b ML"],
    { insertions: 2 },
  ],
  "a soft mask": [">q\nACGT\n>a\nACGTacgt\n", ["q ACGT", "a ACGTACGT"], {}],
  "a soft mask and gaps": [">a\nNNacgt--\n>b\nNNacgtacgt--\n", ["a NNACGT--", "b NNACGTACGT--"], {}],
  "a first protein in mixed case": [">a\nMkTj\n>b\nMK\n", ["a MKTJ", "b MK"], {}],
  "a soft-masked alignment": [">q\nAC-t\n>a\nAC-g\n", ["q AC-T", "a AC-G"], {}],
  "an alignment in lower case": [">q\nmk-ay\n>a\nm-tay\n", ["q MK-AY", "a M-TAY"], {}],
  "proteins in mixed case": [">q\nMKTAY\n>a\nMKggAY\n", ["q MKTAY", "a MKGGAY"], {}],
  "BioMart's placeholders": [
    `>a\nSequence unavailable\n>b\n${TEN}\n>c\nNo UTR is annotated for this transcript\n[success]\n`,
    ["a ", `b ${TEN}`, "c "],
    { "missing-values": 2 },
  ],
  "dot-brackets": [">a\nGGGAAACCC\n(((...)))\n>b\nAAAA\n....\n", ["a GGGAAACCC", "b AAAA"], { structures: 2 }],
  "RNAfold -p": [
    ">a\nGGGAAACCC\n(((...))) ( -1.20)\n(((,..))) [ -1.45]\n frequency of mfe structure in ensemble 0.6\n>b\nAAAA\n.... (  0.00)\n",
    ["a GGGAAACCC", "b AAAA"],
    { structures: 2 },
  ],
  "dots as gaps": [">a\nAC.T\n....\n>b\nAC\n", ["a AC.T....", "b AC"], {}],
  "a modified peptide": [">a\nMKT\n(ac)AY\n", ["a MKT(AC)AY"], {}],
  "numbered blocks": [
    `>a\n  1 ${TEN} ${TEN}\n 21 MK\n>b\n        10\n${TEN}${TEN} 20\n`,
    [`a ${TEN}${TEN}MK`, `b ${TEN}${TEN}`],
    { numbering: 2 },
  ],
  "ProGen2's digits": [">a\n1MKT\n2\n", ["a 1MKT2"], {}],
};

for (const [name, [text, records, counts]] of Object.entries(FASTA_FORMS)) {
  test(`FASTA with ${name}`, async () => {
    for (const size of [1, 7, text.length]) assert.deepEqual(await read(text, { size }), records);
    assert.deepEqual(countsIn(await notesOf(text, { keepCase: true })), counts);
    assert.deepEqual(countsIn(await notesOf(text, { keepCase: true, verbatim: true })), {});
  });
}

test("the records whose letters were made capitals are counted", async () => {
  assert.deepEqual(countsIn(await notesOf(">a\nACgt\nacgt\n>b\nAC\n>c\nt\n")), { "lower-case": 2 });
});

test("verbatim keeps every letter under a title", async () => {
  assert.deepEqual(await read(">q\nMKTAY\n>a\nMK-ggAY\n", { verbatim: true }), ["q MKTAY", "a MK-GGAY"]);
  assert.deepEqual(await read(">a\nSequence unavailable\n", { verbatim: true }), ["a SEQUENCEUNAVAILABLE"]);
});

test("an alignment's first insertion may lie far down, and other files of even length keep their letters", async () => {
  const start = `>q\n${TEN}\n`.repeat(6000);
  assert.deepEqual((await read(`${start}>a\nMKTAY-ggAKQR\n>b\nmkt\n`)).slice(-2), ["a MKTAY-AKQR", "b MKT"]);
});

test("what cannot be a whole FASTA file is refused", async () => {
  for (const [text, message] of [
    [">a\n", /there is a title, but no sequence/],
    [">a\nMK\n>sp|P123", /record 2 .* ends inside a title/],
    [">a\n40 40 38\n", /quality scores/],
    [">a\nGATTAC ATTACA TTACAG\n", /overlapping k-mers/],
    [">a\nMKT\n--\n>b\nMA\n", /as grep writes them/],
    [`>a\n${TEN}\nError: Failed to understand id\n>b\n${TEN}\n`, /line 3: the line is a message/],
    [">a\nMetLysThrAlaTyr\n", /three-letter codes/],
    [`>a | TM\n${TEN}\nIIIMMMMOOO\n>b | GLOB\n${TEN}W\nIIIIIIIIIII\n`, /a line of labels/],
  ])
    await assert.rejects(read(text), failure("invalid-input", message), text);
  assert.deepEqual(await read(">a\nMK\n>b\n"), ["a MK", "b "]);
});

test("a GenBank record without its closing line is read if it has the stated length", async () => {
  const record = "LOCUS       a 4 bp\nORIGIN\n        1 acgt";
  assert.deepEqual(await read(`${record}\n${record}`, { format: "genbank" }), ["a ACGT", "a ACGT"]);
  await assert.rejects(read(record.slice(0, -1), { format: "genbank" }), /the record is cut/);
});

test("places say where each record and its sequence begin", async () => {
  for (const [text, ...expected] of [
    [lines("", ">a", "; note", "ACGT", "AC", ">b", "GG"), [2, 4, 0], [6, 7, 0]],
    [lines("@a", "AC", "+", "@I", "@b", "G", "+", "I"), [1, 2, 0], [5, 6, 0]],
    [lines("LOCUS       a 2 bp", "DEFINITION  b", "ORIGIN", " 1 ac", "//"), [1, 4, 0]],
    [lines("# mine", "  CCO a", "CCN b"), [2, 2, 2], [3, 3, 0]],
    [lines("name,smiles", 'CCO,"CCO"', '"é ""CCN""', 'x",CCN'), [2, 2, 5], [3, 4, 3]],
  ]) {
    const records = await collect(readRecords(cutAt(Buffer.from(text), [3]), { places: true }));
    const places = records.map(({ place }) => [place.line, place.sequenceLine, place.sequenceOffset]);
    assert.deepEqual(places, expected, text);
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
    for await (const group of readPacked(chunksOf(text, 500), format, 1 + round)) {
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
    const { value } = await readRecords(Buffer.from(text), { format, titles: true }).next();
    assert.deepEqual(value, { id: "a", sequence: "AC", title });
  }
});

test("records that wait to fill a group still come before a failure to read", async () => {
  async function* cut() {
    yield Buffer.from(">a\nAC\n>b\n".padEnd(2 ** 18, "A"));
    throw new Error("cut");
  }
  const groups = readPacked(cut(), "fasta", 2 ** 20);
  assert.equal(Buffer.from((await groups.next()).value.ids).toString(), "a\n");
  await assert.rejects(groups.next(), /cut/);
});

test("FASTQ in one chunk, whose plain records take a short cut, is read as it is byte by byte", async () => {
  const random = seeded(9);
  const marks = [..."\n\r @+a.#\t", "\r\n", "\xef\xbb\xbf", ""];
  async function outcome(text, size, options) {
    const seen = [];
    const onNote = (note) => seen.push(note);
    const source = { name: "f", stream: chunksOf(text, size) };
    try {
      for await (const record of readRecords(source, { format: "fastq", onNote, ...options })) seen.push(record);
    } catch (error) {
      seen.push(error.message);
    }
    return seen;
  }
  for (let round = 0; round < 400; round++) {
    let text = "";
    for (let i = 0; i < 4; i++) {
      const bases = random.text(random.pick(["ACGTN", "ACGTN", "ACGTacgt"]), random.pick([0, 15, 16, 17, 40]));
      text += lines(`@${random.pick(["", " "])}r${i} x=1 `, bases, "+", random.text("@+I#", bases.length));
    }
    const at = random.below(text.length);
    text = text.slice(0, at) + random.pick(marks) + text.slice(at + random.below(4));
    const options = { keepCase: round % 2 === 0, titles: round % 3 === 0, places: true };
    assert.deepEqual(await outcome(text, text.length, options), await outcome(text, 1, options), text);
  }
});

test("a wrapped sequence without a title is refused, and lines of one length are records", async () => {
  const random = seeded(4);
  const count = async (text, options) => (await collect(readRecords(Buffer.from(text), options))).length;
  for (const [letters, width, full] of [
    ["ACDEFGHIKLMNPQRSTVWY", 60, 2],
    ["ACGT", 70, 5],
    ["ACGU", 80, 5000],
  ]) {
    const even = Array.from({ length: full }, () => random.text(letters, width));
    const short = random.text(letters, 31);
    await assert.rejects(count(lines(...even, short, "")), failure("invalid-input", /one sequence without a title/));
    assert.equal(await count(lines(...even, short), { format: "lines" }), full + 1);
    assert.equal(await count(lines(...even)), full);
    assert.equal(await count(lines(short, ...even, short)), full + 2);
  }
});
