// The folder that `--format npy` writes. docs/files.md fixes its layout.
import type { FileHandle } from "node:fs/promises";
import { join } from "node:path";
import type { Row } from "../encoder.js";
import { openObject } from "./json-lines.js";
import { fileSink, writing } from "./sink.js";
import { stageFolder, withFile } from "./staging.js";

export const NPY_FILES = ["records.jsonl", "ids.npy", "offsets.npy"] as const;

/** The same for any length, so that the header can be written again when the length is known. */
const HEADER_BYTES = 128;
const BUFFER_IDS = 2 ** 18;
const BUFFER_ROWS = 2 ** 13;

/** Version 1.0 of NumPy's format, for an array of one dimension. */
function header(type: "<i4" | "<i8", length: number): Buffer {
  const start = `\x93NUMPY\x01\x00${String.fromCharCode(HEADER_BYTES - 10)}\x00`;
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${length},), }`;
  return Buffer.from(`${(start + fields).padEnd(HEADER_BYTES - 1)}\n`, "latin1");
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

async function fill(
  path: string,
  groups: AsyncIterable<Iterable<Row>>,
  files: Record<"records" | "ids" | "offsets", FileHandle>,
): Promise<void> {
  const write = (file: FileHandle, data: ArrayBufferView): Promise<void> => fileSink(path, file)(bytesOf(data));
  const ids = new Int32Array(BUFFER_IDS);
  let idCount = 0;
  let offsets = [0];
  let records = "";
  const totals = { ids: 0, offsets: 1 };

  async function flush(): Promise<void> {
    await write(files.ids, ids.subarray(0, idCount));
    await write(files.offsets, BigInt64Array.from(offsets, BigInt));
    await write(files.records, Buffer.from(records));
    [idCount, offsets, records] = [0, [], ""];
  }

  await write(files.ids, header("<i4", 0));
  await write(files.offsets, header("<i8", 0));
  for await (const rows of groups) {
    for (const row of rows) {
      if (idCount + row.ids.length > BUFFER_IDS || offsets.length === BUFFER_ROWS || records.length > BUFFER_IDS)
        await flush();
      if (row.ids.length > BUFFER_IDS) {
        await write(files.ids, row.ids);
      } else {
        ids.set(row.ids, idCount);
        idCount += row.ids.length;
      }
      offsets.push((totals.ids += row.ids.length));
      totals.offsets++;
      records += `${openObject(row)}}\n`;
    }
  }
  await flush();
  await writing(path, () => files.ids.write(header("<i4", totals.ids), 0, HEADER_BYTES, 0));
  await writing(path, () => files.offsets.write(header("<i8", totals.offsets), 0, HEADER_BYTES, 0));
}

export const writeNpy = (groups: AsyncIterable<Iterable<Row>>, path: string): Promise<void> =>
  stageFolder(path, NPY_FILES, (folder) =>
    withFile(path, join(folder, NPY_FILES[0]), (records) =>
      withFile(path, join(folder, NPY_FILES[1]), (ids) =>
        withFile(path, join(folder, NPY_FILES[2]), (offsets) => fill(path, groups, { records, ids, offsets })),
      ),
    ),
  );
