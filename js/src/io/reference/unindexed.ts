// A reference without an index: any file of records, read once from its start.
import { toBytes, toText } from "../../base/utf8.js";
import type { PackedRecords } from "../../engine/sequence-reader.js";
import { type Content, withContent } from "../bytes/content.js";
import type { ByteSource } from "../bytes/source.js";
import { giveBack } from "../bytes/spares.js";
import { packedRecordsIn, recordsIn } from "../records/read.js";
import type { RecordOptions } from "../types.js";
import type { Contigs } from "./contig.js";
import type { Store } from "./store.js";

const GROUP_BYTES = 2 ** 20;

async function* packedRecords(content: Content, options: RecordOptions): AsyncGenerator<Omit<PackedRecords, "idEnds">> {
  const packed = packedRecordsIn(content, options, GROUP_BYTES);
  if (packed) {
    yield* packed;
    return;
  }
  for await (const records of recordsIn(content, options)) {
    for (const { id, sequence } of records) {
      const bytes = toBytes(sequence);
      yield { ids: toBytes(`${id.replaceAll("\n", " ")}\n`), bytes, ends: Uint32Array.of(bytes.length), isOpen: false };
    }
  }
}

/** Copies the letters to the end of `store`. */
export async function unindexed(source: ByteSource, options: RecordOptions, store: Store): Promise<Contigs> {
  const names: string[] = [];
  const bounds = [store.size];
  let wasOpen = false;
  for await (const { ids, bytes, ends, isOpen } of withContent(source, (content) => packedRecords(content, options))) {
    const found = toText(ids).split("\n");
    ends.forEach((end, i) => {
      if (i > 0 || !wasOpen) names.push(found[i] ?? "");
      bounds[names.length] = store.size + end;
    });
    if (ends.length > 0) wasOpen = isOpen;
    store.append(bytes);
    giveBack(bytes);
  }
  return names.map((name, i) => {
    const [offset, end] = [bounds[i] as number, bounds[i + 1] as number];
    return [name, () => ({ name, length: end - offset, read: (from, to) => store.read(offset + from, offset + to) })];
  });
}
