// The folder that `--format npy` writes. docs/command.md fixes its layout.
import { type FileHandle, open } from "node:fs/promises";
import { join } from "node:path";
import { at } from "../../engine/protocol.js";
import { ByteWriter, literal } from "./byte-writer.js";
import { openObject, rowStart, type RowsOfRecords, type RowWriter } from "./rows.js";
import { fileSink, writing } from "./sink.js";
import { stageFolder } from "./staging.js";

/** The last two are there only if an option asks for them. */
export const NPY_FILES = [
  "records.jsonl",
  "ids.npy",
  "offsets.npy",
  "token_type_ids.npy",
  "offset_mapping.npy",
] as const;

type FileName = (typeof NPY_FILES)[number];

/** The same for any length, so that the header can be written again when the length is known. */
const HEADER_BYTES = 128;

const CLOSING = literal("}\n");

/** Version 1.0 of NumPy's format. */
function header(type: "<i4" | "<i8", length: number, width?: number): Buffer {
  const start = `\x93NUMPY\x01\x00${String.fromCharCode(HEADER_BYTES - 10)}\x00`;
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${length},${width ? ` ${width}` : ""}), }`;
  return Buffer.from(`${(start + fields).padEnd(HEADER_BYTES - 1)}\n`, "latin1");
}

class NpyWriter implements RowWriter {
  readonly #writers: ReadonlyMap<FileName, ByteWriter>;
  #ids = 0;
  #rows = 0;

  constructor(writers: ReadonlyMap<FileName, ByteWriter>) {
    this.#writers = writers;
    for (const [name, writer] of writers) writer.bytes(this.headerOf(name));
    writers.get("offsets.npy")?.int64(0);
  }

  headerOf(name: FileName): Uint8Array {
    if (name === "records.jsonl") return new Uint8Array();
    if (name === "offsets.npy") return header("<i8", this.#rows + 1);
    return header("<i4", this.#ids, name === "offset_mapping.npy" ? 2 : undefined);
  }

  async write(block: RowsOfRecords, start: number, end: number): Promise<void> {
    const writers = this.#writers;
    const { rows } = block;
    const [from, to] = [rowStart(rows, start), rowStart(rows, end)];
    writers.get("ids.npy")?.bytes(rows.ids.subarray(from, to));
    if (rows.types) writers.get("token_type_ids.npy")?.bytes(rows.types.subarray(from, to));
    if (rows.offsets) writers.get("offset_mapping.npy")?.bytes(rows.offsets.subarray(2 * from, 2 * to));

    const last = Math.min(end, rows.ends.length);
    let row = start;
    do {
      row = this.#listRows(block, row, last, this.#ids - from);
      for (const writer of writers.values()) if (writer.isFull) await writer.flush();
    } while (row < last);
    this.#ids += to - from;
  }

  /** Stops early if a buffer fills, and returns the row that is next. */
  #listRows(block: RowsOfRecords, start: number, end: number, idsBefore: number): number {
    const records = this.#writers.get("records.jsonl") as ByteWriter;
    const offsets = this.#writers.get("offsets.npy") as ByteWriter;
    let row = start;
    for (; row < end && !records.isFull; row++) {
      offsets.int64(idsBefore + at(block.rows.ends, row));
      openObject(records, block, row);
      records.literal(CLOSING);
    }
    this.#rows += row - start;
    return row;
  }
}

export function withNpyFolder(
  path: string,
  has: { types: boolean; offsets: boolean },
  fill: (writer: RowWriter) => Promise<void>,
): Promise<void> {
  const names = NPY_FILES.filter(
    (name) => (has.types || name !== "token_type_ids.npy") && (has.offsets || name !== "offset_mapping.npy"),
  );
  return stageFolder(path, NPY_FILES, async (folder) => {
    const files = new Map<FileName, FileHandle>();
    try {
      for (const name of names) files.set(name, await writing(path, () => open(join(folder, name), "w")));
      const writers = new Map(Array.from(files, ([name, file]) => [name, new ByteWriter(fileSink(path, file))]));
      const npy = new NpyWriter(writers);
      await fill(npy);
      for (const writer of writers.values()) await writer.end();
      for (const [name, file] of files) await writing(path, () => file.write(npy.headerOf(name), 0, undefined, 0));
    } finally {
      await writing(path, () => Promise.all(Array.from(files.values(), (file) => file.close())));
    }
  });
}
