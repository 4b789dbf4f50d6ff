// Parquet and npy hold what JSON Lines does. Parquet is read back by another library than the one that wrote it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { encodeRecords, writeJsonLines, writeNpy, writeParquet } from "scitok/io";
import { jsonLines } from "../cli/support.js";
import { loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { collector, fileOf } from "./support.js";

const nucel = await loadQuietly("nucel");
const TABLE = "id,sequence,y,tag\na,ACGTA,0.5,x\nb,TT,,y\n";
const VCF = "c\t2\trs1\tC\tT,CAA\t9\t.\t.\n";

const STREAMS = {
  windows: () =>
    encodeRecords(nucel, fileOf(TABLE), {
      ...{ windows: true, maxLength: 4, pad: true, offsets: true, bothStrands: true },
      ...{ holdout: { test: ["b"] }, label: ["y"], keep: ["tag"] },
    }),
  variants: () =>
    encodeRecords(nucel, fileOf(">c\nACGTAC\n"), { variants: fileOf(VCF, "v.vcf"), flank: 2, label: ["QUAL"] }),
};

async function bytesOf(write, rows, options) {
  const { sink, bytes } = collector();
  await write(rows, sink, options);
  return bytes();
}

const linesOf = async (rows) => jsonLines(String(await bytesOf(writeJsonLines, rows)));
const parquetOf = async (rows, options) => new Uint8Array(await bytesOf(writeParquet, rows, options)).buffer;

async function folderOf(rows, options) {
  const files = {};
  await writeNpy(
    rows,
    (name) => ({
      write: (bytes) => (files[name] = Buffer.concat([files[name] ?? Buffer.alloc(0), bytes])),
      rewriteStart: (bytes) => files[name].set(bytes),
    }),
    options,
  );
  return files;
}

for (const [name, stream] of Object.entries(STREAMS)) {
  test(`Parquet has the columns of JSON Lines: ${name}`, async () => {
    const rows = await parquetReadObjects({ file: await parquetOf(stream(), { dtype: "uint16" }) });
    const text = JSON.stringify(rows, (_, value) => (typeof value === "bigint" ? Number(value) : value));
    assert.deepEqual(JSON.parse(text), await linesOf(stream()));
  });
}

test("Parquet comes in row groups, and says how it was made", async () => {
  const rows = encodeRecords(nucel, fileOf(`>a\n${seeded(1).text("ACGT", 600_000)}\n`), { windows: true });
  const { row_groups, key_value_metadata } = parquetMetadata(await parquetOf(rows, { model: { name: "nucel" } }));
  assert.equal(row_groups.length, 2);
  const { model, options, specialIds } = JSON.parse(key_value_metadata.find(({ key }) => key === "scitok").value);
  assert.deepEqual([model, options, specialIds], ["nucel", { windows: true }, nucel.specialIds]);
});

test("padded rows are a rectangle of the type that was asked for", async () => {
  const [files, lines] = [await folderOf(STREAMS.windows(), { dtype: "uint8" }), await linesOf(STREAMS.windows())];
  for (const [name, key] of [
    ["ids.npy", "input_ids"],
    ["attention_mask.npy", "attention_mask"],
  ]) {
    assert.match(files[name].toString("latin1", 0, 128), /'\|u1'.*\(6, 4\)/);
    assert.deepEqual(
      [...files[name].subarray(128)],
      lines.flatMap((line) => line[key]),
    );
  }
});

test("in npy, a variant has a row for each allele", async () => {
  const [files, lines] = [await folderOf(STREAMS.variants(), { dtype: "uint8" }), await linesOf(STREAMS.variants())];
  assert.deepEqual(
    [...files["ids.npy"].subarray(128)],
    lines.flatMap(({ ref_ids, alt_ids }) => [...ref_ids, ...alt_ids]),
  );
  assert.deepEqual(
    jsonLines(String(files["records.jsonl"])).map(({ alt, allele, changed }) => [alt, allele, changed]),
    lines.flatMap((line) => ["ref", "alt"].map((allele) => [line.alt, allele, line[`${allele}_changed`]])),
  );
});

test("a type that an id would not fit is refused", async () => {
  const kmers = await loadQuietly("nucel", { k: 6 });
  for (const write of [folderOf, parquetOf])
    await assert.rejects(write(encodeRecords(kmers, fileOf(">a\nA\n")), { dtype: "uint8" }), /does not fit uint8/);
});
