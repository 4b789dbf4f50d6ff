// From files or records to a sample of one kind.
import { isBytes } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { counted, quoted } from "../base/wording.js";
import { openSource } from "../io/bytes/source.js";
import { peek } from "../io/peek.js";
import { readRecords } from "../io/records/read.js";
import type { FileSource } from "../io/types.js";
import { couldBe, kindOf, otherKind, type SequenceKind } from "../judges/kind.js";
import type { Pacer } from "./pacer.js";
import { type Block, Sampler } from "./sample.js";
import type { TrainingSource, TrainOptions } from "./types.js";

export const DEFAULT_MAX_LETTERS = 100_000_000;

/** How far to look for a record whose kind is sure. */
const JUDGED = { records: 1000, letters: 1_000_000 };
const LETTERS_PER_STEP = 2 ** 18;

const NOUNS = { dna: "DNA", rna: "RNA", protein: "a protein", molecule: "a SMILES", text: "text" };

interface Entry {
  sequence: string;
  id?: string | undefined;
  file?: string;
}

export interface Input {
  kind: SequenceKind;
  blocks: Block[];
  records: number;
  skipped: number;
  letters: number;
}

const isRecord = (item: unknown): item is Entry => typeof (item as Entry | null)?.sequence === "string";

async function* entriesOfFile(source: FileSource, options: TrainOptions): AsyncGenerator<Entry> {
  const {
    inputFormat: format,
    column,
    noHeader,
    onNote,
    method,
    kind = method === "atoms" ? "molecule" : undefined,
  } = options;
  const { file } = openSource(source);
  const header = noHeader ? false : undefined;
  const keepCase = kind === "molecule" || kind === "text";
  for await (const { id, sequence } of readRecords(source, { format, kind, column, header, keepCase, onNote }))
    yield { id, sequence, file };
}

async function* entriesOf(source: TrainingSource, options: TrainOptions): AsyncGenerator<Entry> {
  if (typeof source === "object" && !isBytes(source) && Symbol.iterator in Object(source)) {
    for (const item of source as Iterable<FileSource | Entry>) {
      if (isRecord(item)) yield item;
      else yield* entriesOfFile(item, options);
    }
  } else if (Symbol.asyncIterator in Object(source) && !("stream" in Object(source))) {
    const items = (source as AsyncIterable<Entry | Uint8Array>)[Symbol.asyncIterator]();
    try {
      const [[first], all] = await peek(items, () => true);
      yield* isRecord(first) ? (all as AsyncIterable<Entry>) : entriesOfFile(all as FileSource, options);
    } finally {
      await items.return?.();
    }
  } else {
    yield* entriesOfFile(source as FileSource, options);
  }
}

/** The kind of records that are too short, or too plain, to be sure of. */
function likeliestKind(sequences: readonly string[]): SequenceKind {
  const allCouldBe = (kind: SequenceKind): boolean => sequences.every((sequence) => couldBe(sequence, kind));
  const letters = sequences.map((sequence) => sequence.slice(0, 1000)).join("");
  if (allCouldBe("dna") && letters.replace(/[-.ACGTUN]/gi, "").length <= letters.length / 4)
    return /U/i.test(letters) ? "rna" : "dna";
  return (["protein", "molecule"] as const).find(allCouldBe) ?? "text";
}

async function withKind(entries: AsyncGenerator<Entry>): Promise<[SequenceKind, AsyncIterable<Entry>]> {
  let sure: SequenceKind | undefined;
  const left = { ...JUDGED };
  const [seen, all] = await peek(entries, ({ sequence }) => {
    sure = kindOf(sequence);
    return sure !== undefined || --left.records === 0 || (left.letters -= sequence.length) < 0;
  });
  return [sure ?? likeliestKind(seen.map(({ sequence }) => sequence).filter(Boolean)), all];
}

/** DNA and RNA are told apart too, as one vocabulary has T and the other U. */
function otherSpelling(sequence: string, kind: SequenceKind): SequenceKind | undefined {
  const [other, letter] = kind === "dna" ? (["rna", "U"] as const) : (["dna", "T"] as const);
  return (kind === "dna" || kind === "rna") && sequence.includes(letter) && kindOf(sequence) === other
    ? other
    : undefined;
}

function mixedKinds({ file, id }: Entry, number: number, kind: SequenceKind, other: SequenceKind): ScitokError {
  const record = `${file ? `${file}: ` : ""}record ${id === undefined ? number : quoted(id)}`;
  return new ScitokError("invalid-input", `${record} is ${NOUNS[other]}, and an earlier one is ${NOUNS[kind]}`, {
    advice: phrase`a vocabulary is for one kind: pass ${option("kind", kind)} to train on that kind`,
  });
}

export async function readInput(source: TrainingSource, options: TrainOptions, pacer: Pacer): Promise<Input> {
  const opened = entriesOf(source, options);
  try {
    const stated = options.kind ?? (options.method === "atoms" ? "molecule" : undefined);
    const [kind, entries] = stated ? [stated, opened] : await withKind(opened);
    const sampler = new Sampler(kind, options.maxLetters ?? DEFAULT_MAX_LETTERS, options.seed ?? 0);
    let [records, skipped, sinceStep] = [0, 0, 0];
    for await (const entry of entries) {
      const { sequence } = entry;
      records++;
      const other = otherKind(sequence, kind) ?? (stated ? undefined : otherSpelling(sequence, kind));
      if (other && !stated) throw mixedKinds(entry, records, kind, other);
      if (other) skipped++;
      else sampler.add(sequence);
      if ((sinceStep += sequence.length + 1) < LETTERS_PER_STEP) continue;
      sinceStep = 0;
      await pacer.step({ letters: sampler.letters });
    }
    if (skipped > records / 2)
      throw new ScitokError("invalid-input", `${skipped} of ${counted(records, "record")} cannot be ${NOUNS[kind]}`);
    await pacer.step({ letters: sampler.letters });
    return { kind, blocks: sampler.finish(), records, skipped, letters: sampler.letters };
  } finally {
    await opened.return(undefined);
  }
}
