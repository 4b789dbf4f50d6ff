// The sequences that regions and variants refer to, by name and position.
import { compileBundled } from "#bundled";
import { startEngine } from "../../engine/engine.js";
import { type PackedRecords, readSequenceBytes } from "../../engine/sequence-reader.js";
import { allocating } from "../../base/errors.js";
import { MAX_INPUT_LENGTH } from "../../base/limits.js";
import { toBytes, toText } from "../../base/utf8.js";
import { counted, grouped, quoted } from "../../base/wording.js";
import { type Content, withContent } from "../bytes/content.js";
import type { ByteSource } from "../bytes/source.js";
import { listed, type Place, reject } from "../faults.js";
import type { Notes } from "../notes.js";
import { coreFormatOf, recordsIn } from "../records/read.js";
import type { RecordOptions } from "../types.js";
import { openStore } from "./store.js";

const PART_LETTERS = 2 ** 20;

export interface Contig {
  name: string;
  /** Where it begins in the store. */
  offset: number;
  length: number;
  isRepeated: boolean;
}

async function* packedRecords(content: Content, options: RecordOptions): AsyncGenerator<PackedRecords> {
  const { file, chunks } = content;
  const format = coreFormatOf(content, options);
  if (format) {
    const sequenceFile = { file, format, keepCase: options.keepCase ?? false };
    yield* readSequenceBytes(await startEngine(compileBundled), chunks, sequenceFile, PART_LETTERS);
    return;
  }
  for await (const records of recordsIn(content, options)) {
    for (const { id, sequence } of records) {
      const bytes = toBytes(sequence);
      yield { ids: toBytes(`${id.replaceAll("\n", " ")}\n`), bytes, ends: Uint32Array.of(bytes.length), isOpen: false };
    }
  }
}

/** UCSC writes "chr1" and "chrM" where Ensembl writes "1" and "MT". */
function otherNames(name: string): string[] {
  const bare = name.replace(/^chr/i, "");
  return (/^MT?$/.test(bare) ? ["M", "MT"] : [bare]).flatMap((other) => [other, `chr${other}`, `Chr${other}`]);
}

export class Reference {
  readonly #contigs = new Map<string, Contig>();
  readonly #aliases = new Map<string, Contig>();
  readonly #store = openStore();
  #size = 0;
  #records = 0;

  /** Lends the reference to `read`, and frees it however the reading ends. */
  static async *lend<Item>(
    sources: readonly ByteSource[],
    options: RecordOptions,
    read: (reference: Reference) => AsyncIterable<Item>,
  ): AsyncGenerator<Item> {
    const reference = new Reference();
    try {
      for (const source of sources) await reference.#add(source, options);
      yield* read(reference);
    } finally {
      reference.#store.close();
    }
  }

  async #add(source: ByteSource, options: RecordOptions): Promise<void> {
    const before = this.#records;
    let open: Contig | undefined;
    for await (const { ids, bytes, ends, isOpen } of withContent(source, (content) =>
      packedRecords(content, options),
    )) {
      const names = toText(ids).split("\n");
      this.#store.append(bytes);
      ends.forEach((end, i) => {
        const contig = open ?? this.#begin(names[i] ?? "", this.#size + (ends[i - 1] ?? 0));
        contig.length = this.#size + end - contig.offset;
        open = isOpen && i === ends.length - 1 ? contig : undefined;
      });
      this.#size += bytes.length;
    }
    if (this.#records === before) reject({ file: source.file }, "the reference has no records");
  }

  #begin(name: string, offset: number): Contig {
    const contig = { name, offset, length: 0, isRepeated: this.#contigs.has(name) };
    allocating(() => this.#contigs.set(name, contig));
    this.#records++;
    return contig;
  }

  /** `place` is that of the region or variant that asks. */
  find(name: string, place: Place, notes: Notes): Contig {
    const contig = this.#contigs.get(name) ?? this.#aliases.get(name) ?? this.#byOtherName(name, place, notes);
    if (contig.isRepeated) reject(place, `the reference has more than one record ${quoted(contig.name, 80)}`);
    return contig;
  }

  #byOtherName(name: string, place: Place, notes: Notes): Contig {
    const [contig] = otherNames(name).flatMap((other) => this.#contigs.get(other) ?? []);
    if (!contig)
      reject(place, `the reference has no record ${quoted(name, 80)}; it has ${listed([...this.#contigs.keys()], 5)}`);
    notes.count("other-name", `first ${quoted(name, 80)} as ${quoted(contig.name, 80)}`);
    this.#aliases.set(name, contig);
    return contig;
  }

  /** For variants that name no record. */
  only(place: Place): Contig {
    const [contig] = this.#contigs.values();
    if (contig && this.#records === 1) return contig;
    const problem = `a table of substitutions is for one sequence, but the reference has ${counted(this.#records, "record")}`;
    reject(place, problem, { advice: "give a file with that one alone" });
  }

  /** The range must lie in the record. The bytes are good until the next call. */
  letters({ offset }: Contig, start: number, end: number, place: Place): Uint8Array {
    if (end - start > MAX_INPUT_LENGTH)
      reject(place, `the stretch is over the limit of ${grouped(MAX_INPUT_LENGTH)} letters`, { code: "limit" });
    return this.#store.read(offset + start, offset + end);
  }
}
