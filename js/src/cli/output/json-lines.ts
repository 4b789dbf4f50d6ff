import { at } from "../../engine/protocol.js";
import type { Row } from "../encoder.js";
import type { Sink } from "./sink.js";

const BUFFER_BYTES = 2 ** 20;
/** A comma and ten digits. */
const LONGEST_ID = 11;
const COMMA = 0x2c;
const ZERO = 0x30;

/** A row's JSON object, up to where its ids would follow. */
export const openObject = ({ input, start, end }: Row): string =>
  `{"id":${JSON.stringify(input.id)}${start === undefined ? "" : `,"start":${start},"end":${end ?? start}`}`;

/** Returns where the digits end. A chromosome's ids would not fit in a string, and this is faster than making one. */
function writeIds(ids: Int32Array, first: number, last: number, buffer: Uint8Array, start: number): number {
  let end = start;
  for (let i = first; i < last; i++) {
    if (i > 0) buffer[end++] = COMMA;
    let id = at(ids, i);
    end += id < 10 ? 1 : id < 100 ? 2 : id < 1000 ? 3 : id < 10000 ? 4 : id < 100000 ? 5 : String(id).length;
    let digit = end;
    do buffer[--digit] = ZERO + (id % 10);
    while ((id = (id / 10) | 0) > 0);
  }
  return end;
}

/** If a record is broken, the lines before it are still written whole. */
export async function writeJsonLines(groups: AsyncIterable<Iterable<Row>>, sink: Sink): Promise<void> {
  const buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  let size = 0;
  async function flush(): Promise<void> {
    const full = buffer.subarray(0, size);
    size = 0;
    if (full.length > 0) await sink(full);
  }

  for await (const rows of groups) {
    try {
      for (const row of rows) {
        const opening = `${openObject(row)},"input_ids":[`;
        // Room for three bytes a character, and for the closing.
        const needed = 3 * opening.length + LONGEST_ID;
        if (size + needed > BUFFER_BYTES) await flush();
        if (needed > BUFFER_BYTES) await sink(Buffer.from(opening));
        else size += buffer.write(opening, size);

        for (let first = 0; first < row.ids.length;) {
          const last = Math.min(row.ids.length, first + Math.floor((BUFFER_BYTES - size) / LONGEST_ID) - 1);
          size = writeIds(row.ids, first, last, buffer, size);
          if ((first = last) < row.ids.length) await flush();
        }
        size += buffer.write("]}\n", size, "latin1");
      }
    } finally {
      await flush();
    }
  }
}
