// A row's JSON object up to where its ids would follow, for JSON Lines and for the npy folder.
import { at } from "../../engine/protocol.js";
import type { Block } from "../encode/types.js";
import { type ByteWriter, literal } from "./byte-writer.js";

const ID = /* @__PURE__ */ literal('{"id":');
const START = /* @__PURE__ */ literal(',"start":');
const END = /* @__PURE__ */ literal(',"end":');

function writeSpan(writer: ByteWriter, start: number, end: number): void {
  writer.literal(START);
  writer.number(start);
  writer.literal(END);
  writer.number(end);
}

export function openObject(writer: ByteWriter, block: Block, row: number): void {
  writer.literal(ID);
  if (block.packedHeads) {
    const { names, nameStarts, records, spans } = block.packedHeads;
    const record = row < records.length ? at(records, row) : 0;
    if (writer.plainString(names, at(nameStarts, record), at(nameStarts, record + 1) - 1)) {
      if (spans) writeSpan(writer, at(spans, 2 * row), at(spans, 2 * row + 1));
      return;
    }
  }
  const { id, start, end, strand, split, fields } = block.head(row);
  writer.text(JSON.stringify(id));
  if (start !== undefined && end !== undefined) writeSpan(writer, start, end);
  if (strand) writer.text(`,"strand":"${strand}"`);
  if (split !== undefined) writer.text(`,"split":${JSON.stringify(split)}`);
  const members = fields && JSON.stringify(fields).slice(1, -1);
  if (members) writer.text(`,${members}`);
}
