// A folder of NumPy arrays. docs/command.md fixes its layout.
import { invalidArgument } from "../../base/checks.js";
import { toBytes } from "../../base/utf8.js";
import type { Block, RowStream, TokenArrays } from "../encode/types.js";
import { ByteWriter, literal, type Sink } from "./byte-writer.js";
import { COLUMNS, datasetFileFor, type DatasetFileOptions } from "./columns.js";
import { openObject } from "./heads.js";

export interface NpyFile {
  write: Sink;
  /** Writes over the first bytes of the file, after all others. */
  rewriteStart: Sink;
}

type ArrayName = keyof TokenArrays;

const fileOf = (array: ArrayName): string => (array === "ids" ? "ids.npy" : `${COLUMNS[array]}.npy`);

/** All that a folder may have. */
export const NPY_FILES: readonly string[] = [
  ...["records.jsonl", "offsets.npy", "scitok.json"],
  ...(Object.keys(COLUMNS) as ArrayName[]).map(fileOf),
];

/** The same for any length, so that the header can be written again when the length is known. */
const HEADER_BYTES = 128;

const ID_TYPES = { uint8: ["|u1", Uint8Array], uint16: ["<u2", Uint16Array], int32: ["<i4", undefined] } as const;
const OTHER_TYPES = { attentionMask: "|u1", values: "<f4", tokenTypeIds: "<i4", offsets: "<i4" };

/** Version 1.0 of NumPy's format. */
function header(type: string, shape: readonly number[]): Uint8Array {
  const start = `\x93NUMPY\x01\x00${String.fromCharCode(HEADER_BYTES - 10)}\x00`;
  const size = shape.length === 1 ? `${shape.join()},` : shape.join(", ");
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${size}), }`;
  return Uint8Array.from(`${(start + fields).padEnd(HEADER_BYTES - 1)}\n`, (character) => character.charCodeAt(0));
}

const CLOSING = /* @__PURE__ */ literal("}\n");

/** `create` makes a file of the folder, by its name. */
export async function writeNpy(
  rows: RowStream,
  create: (name: string) => NpyFile | Promise<NpyFile>,
  options?: DatasetFileOptions,
): Promise<void> {
  const { content, width, arrays } = rows.schema;
  if (content === "text") invalidArgument("this model takes text, and npy holds ids", "write JSON Lines or Parquet");
  const { dtype, description, checkIds } = datasetFileFor(rows.schema, options);
  const [idType, Narrow] = ID_TYPES[dtype];
  await (await create("scitok.json")).write(toBytes(`${description}\n`));

  let [rowsSoFar, idsSoFar] = [0, 0];
  const files: { file: NpyFile; writer: ByteWriter; start: (() => Uint8Array) | undefined }[] = [];
  async function open(name: string, start?: () => Uint8Array): Promise<ByteWriter> {
    const file = await create(name);
    const writer = new ByteWriter((bytes) => file.write(bytes));
    if (start) writer.bytes(start());
    files.push({ file, writer, start });
    return writer;
  }
  const headerOf = (array: ArrayName): Uint8Array =>
    header(array === "ids" ? idType : OTHER_TYPES[array], [
      ...(width === undefined ? [idsSoFar] : [rowsSoFar, width]),
      ...(array === "offsets" ? [2] : []),
    ]);
  const records = await open("records.jsonl");
  const offsets = await open("offsets.npy", () => header("<i8", [rowsSoFar + 1]));
  offsets.int64s(Uint32Array.of(0), 0);
  const writers = new Map<ArrayName, ByteWriter>();
  for (const array of ["ids", ...arrays] as const) writers.set(array, await open(fileOf(array), () => headerOf(array)));

  /** Stops early if a buffer fills, and returns the row that is next. */
  function listRows(block: Block, row: number): number {
    for (const count = block.ends.length; row < count && !records.isFull; row++) {
      openObject(records, block, row);
      if (content === "alleles") {
        const { allele, changed } = block.head(row);
        records.text(`,${JSON.stringify({ allele, changed }).slice(1, -1)}`);
      }
      records.literal(CLOSING);
    }
    return row;
  }

  for await (const block of rows.blocks()) {
    checkIds(block.ids);
    for (const [array, writer] of writers)
      writer.bytes(array === "ids" && Narrow ? new Narrow(block.ids) : (block[array] ?? new Uint8Array()));
    offsets.int64s(block.ends, idsSoFar);
    let row = 0;
    do {
      row = listRows(block, row);
      for (const { writer } of files) if (writer.isFull) await writer.flush();
    } while (row < block.ends.length);
    rowsSoFar += block.ends.length;
    idsSoFar += block.ids.length;
  }
  for (const { file, writer, start } of files) {
    await writer.end();
    if (start) await file.rewriteStart(start());
  }
}
