import assert from "node:assert/strict";
import { test } from "node:test";
import { failure } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { lines, recordsOf } from "./support.js";

const RECORDS = [
  ["a", "CCO"],
  ["b", "c1ccccc1"],
];

const SAME_TABLE = {
  "semicolons and decimal commas": lines("id;logp;smiles", "a;-0,31;CCO", "b;2,13;c1ccccc1"),
  "headers in another case, with spaces": lines("ID ,Canonical SMILES ", "a,CCO", "b,c1ccccc1"),
  "every cell quoted, after a space": lines('"id", "note", "smiles"', '"a", "x, y", "CCO"', '"b", "", "c1ccccc1"'),
  "a title that holds the word": lines("SMILES of Monday,,", ",,", "ID,CODE,SMILES", "a,CC,CCO", "b,CN,c1ccccc1"),
  "a title that ends in a number": lines("Table 1,", "id,smiles", "a,CCO", "b,c1ccccc1"),
  "a title with no separators": lines("Reaction screen, plate 3", "", "id\tsmiles", "a\tCCO", "b\tc1ccccc1"),
  "a row of group names": lines("Sample,,Sequence data", "id,n,smiles", "a,1,CCO", "b,2,c1ccccc1"),
  "Excel's separator line": lines("sep=;", "id;smiles", "a;CCO", "b;c1ccccc1"),
  "comments above and between": lines("# smiles, exported", "id,n,smiles", "a,1,CCO", "# checked", "b,2,c1ccccc1"),
  "a header that begins with #": lines("# by me", "#id\tsmiles", "a\tCCO", "b\tc1ccccc1"),
  "empty rows and a trailing separator": lines("id,smiles,", "a,CCO,", ",,", "b,c1ccccc1,", ",,"),
  "an unnamed index": lines(",rxn", "a,CCO", "b,c1ccccc1"),
  "an unnamed index at the end": lines("rxn,", "CCO,a", "c1ccccc1,b"),
  "two tables joined": lines("id,smiles", "a,CCO", "id,smiles", "b,c1ccccc1"),
  "columns about the sequences": lines("rxn_Class,rxn_id,reaction,rxn_Smiles", "1,a,Suzuki,CCO", "2,b,Heck,c1ccccc1"),
  "an exact header beside a longer one": lines("id,scaffold_smiles,smiles", "a,C,CCO", "b,C,c1ccccc1"),
  "the word in a cell of data": lines("id,note,smiles", "a,a reaction product,CCO", "b,CC,c1ccccc1"),
  "Latin-1 in another column": Buffer.from(lines("id,µM,smiles", "a,1,CCO", "b,2,c1ccccc1"), "latin1"),
};

for (const [name, text] of Object.entries(SAME_TABLE)) {
  test(`a table with ${name}`, async () => assert.deepEqual(await recordsOf(text), RECORDS));
}

test("a table of one column", async () => {
  assert.deepEqual(await recordsOf(lines("Sequences of Monday", "Sequence", "MKT", "MAA")), [
    ["1", "MKT"],
    ["2", "MAA"],
  ]);
  assert.deepEqual(await recordsOf(lines("smiles")), []);
});

test("column chooses, in any letter case", async () => {
  const text = lines("id,smiles,sequence,Seq", "a,CCO,MKT,ACGT");
  assert.deepEqual(await recordsOf(text, { column: "seq" }), [["a", "ACGT"]]);
  assert.deepEqual(await recordsOf(text, { column: "smiles" }), [["a", "CCO"]]);
  await assert.rejects(
    recordsOf(text),
    failure("invalid-input", /line 1: the columns "smiles", "sequence" could each/),
  );
  await assert.rejects(
    recordsOf(text, { column: "x" }),
    failure("invalid-input", /no column "x"; the columns are "id"/),
  );
});

test("an empty cell is an empty sequence, so that records stay beside their rows", async () => {
  assert.deepEqual(await recordsOf(lines("id,smiles,n", "a,,1", "#2,CC,2")), [
    ["a", ""],
    ["#2", "CC"],
  ]);
});

test("a sequence that is wrapped inside its cell is joined", async () => {
  assert.deepEqual(await recordsOf('id,sequence\r\na,"MKT\r\nAYI"\r\n'), [["a", "MKTAYI"]]);
});

test("a broken table is refused, with the place and the cause", async () => {
  const start = 'id,n,smiles\n"a\na",1,C\nb,2,C\n';
  for (const [text, message] of [
    [`${start}1,2-diol,3,C\n`, /record 3, line 5: the row has 4 of 3 cells; .* needs quotes/],
    [`${start}c,3`, /record 3, line 5: the row has 2 of 3 cells/],
    [`${start}"c,3,C\nd,4,C\n`, /line 5: a quote is never closed/],
    [`${start}"c" d,3,C\n`, /line 5: text follows the closing quote/],
    [`${start}Total,3,\n`, /line 5: the row "Total" sums up/],
    ["id,mass,smiles\n,g/mol,\na,46,CCO\n", /line 2: the row under the header holds units/],
    ["sequence_id,sequence_length\nAC,4\n", /no column clearly holds/],
    ['"id,smiles\na,CCO\n', /line 1: a quote is never closed/],
    ["P12345\tMKT\nO15151\tMAA\n", /add a header/],
    ["sequence1\tMKT\nsequence2\tMAA\n", /add a header/],
  ]) {
    await assert.rejects(recordsOf(text), failure("invalid-input", message), text);
  }
});

test("a table of any columns in any order, with a header or none, is never misread", async () => {
  const random = seeded(7);
  const letters = (alphabet) => () => random.text(alphabet, random.pick([9, 12, 40]));
  const oneOf =
    (...cells) =>
    () =>
      random.pick(cells);
  // Each column is `[headers, cell]`.
  const sequences = {
    protein: [["sequence", "Peptide", "VH", "x", "TRANSLATION", "primary"], letters("ACDEFGHIKLMNPQRSTVWY")],
    dna: [["seq", "DNA", "guide", "x", "Oligo Sequence"], letters("ACGT")],
    molecule: [["SMILES", "Drug", "structure", "X"], oneOf("CCO", "CC(=O)O", "c1ccccc1", "N#N", "ClCCl")],
  };
  const others = [
    [["id", "key", ""], () => `P${1000 + random.below(9000)}`],
    [["label", "y", "0"], () => String(random.below(900) / 100)],
    [["split", "set"], oneOf("train", "test", "valid")],
    [["note"], oneOf("partial sequence", "kinase", "", "DNA binding")],
    [["organism"], oneOf("Homo sapiens", "HUMAN")],
    [["gene", "target"], oneOf("EGFR", "TP53", "GAPDH", "CAT")],
  ];
  for (let round = 0; round < 150; round++) {
    const kind = random.pick(Object.keys(sequences));
    const columns = [others[round % others.length]];
    for (const column of [sequences[kind], ...others.filter((other) => other !== columns[0] && random.below(3) === 0)])
      columns.splice(random.below(columns.length + 1), 0, column);
    const rows = Array.from({ length: 8 }, () => columns.map(([, cell]) => cell()));
    const header = columns.map(([headers]) => random.pick(headers));
    const top = random.pick([[], [header], [["Table S1. Sequences used"], header]]);
    const delimiter = random.pick([",", "\t", ";"]);
    const text = lines(...[...top, ...rows].map((cells) => cells.join(delimiter)));
    assert.deepEqual(
      (await recordsOf(text, { kind })).map(([, sequence]) => sequence),
      rows.map((cells) => cells[columns.indexOf(sequences[kind])]),
      text,
    );
  }
});
