// A Parquet file with the columns of JSON Lines, written a row group at a time.
import type { ParquetWriter, SchemaElement } from "hyparquet-writer";
import { invalidArgument } from "../../base/checks.js";
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { counted, grouped, quoted } from "../../base/wording.js";
import { recordName } from "../encode/records.js";
import { rowStart } from "../encode/rows.js";
import type { Block, Fields, RowHead, RowStream, Schema } from "../encode/types.js";
import type { Sink } from "./byte-writer.js";
import {
  type DatasetFile,
  datasetFileFor,
  type DatasetFileOptions,
  type ListColumn,
  listColumnsOf,
} from "./columns.js";

/** A row group ends once it has this many ids or letters of text, with each row counted as some more. */
const GROUP_WEIGHT = 2 ** 19;
const ROW_WEIGHT = 16;
/** The writer takes some tens of bytes for each id of a row. */
const MAX_ROW_IDS = 2 ** 24;

type Type = Omit<SchemaElement, "name">;

const TEXT: Type = { type: "BYTE_ARRAY", converted_type: "UTF8" };
const WHOLE: Type = { type: "INT64" };
const INTEGERS: Record<DatasetFile["dtype"], Type> = {
  uint8: { type: "INT32", converted_type: "UINT_8" },
  uint16: { type: "INT32", converted_type: "UINT_16" },
  int32: { type: "INT32" },
};

interface Column {
  name: string;
  elements: SchemaElement[];
  read: (head: RowHead, block: Block, row: number) => unknown;
}

const plain = (name: string, type: Type): SchemaElement[] => [{ name, repetition_type: "REQUIRED", ...type }];

const listOf = (name: string, element: SchemaElement[]): SchemaElement[] => [
  { name, repetition_type: "REQUIRED", converted_type: "LIST", num_children: 1 },
  { name: "list", repetition_type: "REPEATED", num_children: 1 },
  ...element,
];

function listColumn({ name, source, row: allele }: ListColumn, dtype: DatasetFile["dtype"]): Column {
  const types: Partial<Record<typeof source, Type>> = {
    ids: INTEGERS[dtype],
    attentionMask: INTEGERS.uint8,
    values: { type: "FLOAT" },
  };
  const element = plain("element", types[source] ?? INTEGERS.int32);
  return {
    name,
    elements: listOf(name, source === "offsets" ? listOf("element", element) : element),
    read(_, block, first) {
      if (source === "changed") return block.head(first + allele).changed;
      const [numbers, from] = [block[source] ?? block.ids, rowStart(block, first + allele)];
      const list = new Array<unknown>(rowStart(block, first + allele + 1) - from);
      for (let i = 0, at = from; i < list.length; i++, at++)
        list[i] = source === "offsets" ? [numbers[2 * at], numbers[2 * at + 1]] : numbers[at];
      return list;
    },
  };
}

/** A reader may add fields that no option names, as that of VCF does with its whole positions. `first` shows those. */
function fieldColumns({ textFields, numberFields, content }: Schema, first: Fields = {}): Column[] {
  return [...new Set([...Object.keys(first), ...textFields, ...numberFields])].map((name) => {
    const isNumber = numberFields.includes(name) || (!textFields.includes(name) && typeof first[name] !== "string");
    const isWhole = isNumber && content === "alleles" && !numberFields.includes(name);
    return {
      name,
      elements: plain(name, {
        ...(isWhole ? WHOLE : isNumber ? { type: "DOUBLE" } : TEXT),
        repetition_type: "OPTIONAL",
      }),
      read({ id, fields }) {
        const value = fields?.[name] ?? null;
        if (value !== null && (typeof value === "number") !== isNumber)
          invalidArgument(`the field ${quoted(name)} of ${quoted(id, 40)} is not of the type of the first record's`);
        return isWhole && value !== null ? BigInt(value) : value;
      },
    };
  });
}

function columnsOf(schema: Schema, dtype: DatasetFile["dtype"], first: Fields | undefined): Column[] {
  const head = (["id", ...schema.head] as const).map((name): Column =>
    name === "start" || name === "end"
      ? { name, elements: plain(name, WHOLE), read: (head) => BigInt(head[name] ?? 0) }
      : { name, elements: plain(name, TEXT), read: (head) => head[name] },
  );
  const text: Column = { name: "text", elements: plain("text", TEXT), read: (_, block, row) => block.texts?.[row] };
  const lists = listColumnsOf(schema).map((column) => listColumn(column, dtype));
  return [...head, ...fieldColumns(schema, first), ...(schema.content === "text" ? [text] : lists)];
}

/** The file's key "scitok" says how the rows were made. */
export async function writeParquet(rows: RowStream, sink: Sink, options?: DatasetFileOptions): Promise<void> {
  const { schema } = rows;
  const { dtype, description, checkIds } = datasetFileFor(schema, options);
  const library = await import("hyparquet-writer");
  const bytes = new library.ByteWriter();
  let file: { writer: ParquetWriter; columns: (Column & { data: unknown[] })[]; keys: Set<string> } | undefined;
  let weight = 0;

  function open(first?: Fields): NonNullable<typeof file> {
    const columns = columnsOf(schema, dtype, first).map((column) => ({ ...column, data: [] }));
    const writer = new library.ParquetWriter({
      writer: bytes,
      schema: [{ name: "root", num_children: columns.length }, ...columns.flatMap(({ elements }) => elements)],
      kvMetadata: [{ key: "scitok", value: description }],
    });
    return { writer, columns, keys: new Set(columns.map(({ name }) => name)) };
  }

  async function writeGroup({ writer, columns }: NonNullable<typeof file>, isLast: boolean): Promise<void> {
    const columnData = columns.map(({ name, data, elements }) => ({
      ...{ name, data: data.splice(0), offsetIndex: false },
      statistics: elements.length === 1 && name !== "text",
    }));
    await writer.write({ columnData, rowGroupSize: GROUP_WEIGHT });
    if (isLast) await writer.finish();
    await sink(bytes.getBytes());
    // The library's own file writer empties the buffer in this way.
    bytes.index = weight = 0;
  }

  const step = schema.content === "alleles" ? 2 : 1;
  for await (const block of rows.blocks({ wholeRows: true })) {
    checkIds(block.ids);
    for (let row = 0; row < block.ends.length; row += step) {
      const head = block.head(row);
      const ids = rowStart(block, row + step) - rowStart(block, row);
      if (ids > MAX_ROW_IDS) {
        const problem = `${recordName(head)}: ${counted(ids, "id")} are over the limit of ${grouped(MAX_ROW_IDS)} for a row of Parquet`;
        throw new ScitokError("limit", problem, { advice: phrase`pass ${option("windows", true)}, or write npy` });
      }
      const { columns, keys } = (file ??= open(head.fields));
      const stray = Object.keys(head.fields ?? {}).find((name) => !keys.has(name));
      if (stray !== undefined) invalidArgument(`${recordName(head)}: the first record has no field ${quoted(stray)}`);
      for (const column of columns) column.data.push(column.read(head, block, row));
      if ((weight += ROW_WEIGHT + ids + (block.texts?.[row]?.length ?? 0)) >= GROUP_WEIGHT)
        await writeGroup(file, false);
    }
  }
  await writeGroup(file ?? open(), true);
}
