// Refuses a file or a record that holds another kind of sequence than the model reads.
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import type { Kind } from "../../base/types.js";
import { toText } from "../../base/utf8.js";
import { at } from "../../engine/protocol.js";
import type { LongText } from "../../engine/stream.js";
import { otherKind } from "../../judges/kind.js";
import { excerpt } from "../../notices/scanner.js";
import type { Runner } from "../../tokenizer/runner.js";
import type { Batch } from "./batches.js";

const NAMES: Record<Kind, string> = {
  dna: "DNA",
  rna: "RNA",
  protein: "protein",
  molecule: "SMILES",
  text: "text",
  expression: "expression values",
};

/** The kind to hold the input against. A model that tells bases from residues by their case reads both. */
export const kindToExpect = ({ isVerbatim, model }: Runner): Kind | undefined =>
  isVerbatim || (model.facts.caseMatters && model.kind !== "protein") ? undefined : model.kind;

const mismatch = (subject: string, found: Kind, expected: Kind): ScitokError =>
  new ScitokError("lossy", `${subject} ${NAMES[found]}, and the model reads ${NAMES[expected]}`, {
    advice: phrase`choose a model for ${NAMES[found]}, or pass ${option("verbatim", true)} to encode it all the same`,
  });

const STRETCHES = 8;
const STRETCH_LENGTH = 512;

/** Of the record from `start` to `end`. A long one is judged by the same stretches however it has come. */
export function kindError(text: LongText, start: number, end: number, expected: Kind): ScitokError | undefined {
  let found: Kind | undefined;
  if (end - start <= STRETCHES * STRETCH_LENGTH && (typeof text === "string" || text instanceof Uint8Array)) {
    found = otherKind(text, expected, start, end);
  } else {
    const step = Math.max(STRETCH_LENGTH, Math.floor((end - start) / STRETCHES));
    let sample = "";
    for (let from = start; from < end; from += step)
      sample += excerpt(text, from, Math.min(end, from + STRETCH_LENGTH));
    found = otherKind(sample, expected);
  }
  return found && mismatch("this is", found, expected);
}

const FILE_SAMPLE_LENGTH = 2 ** 14;

function startOf({ letters }: Batch): string {
  if ("part" in letters) return toText(letters.part.subarray(0, FILE_SAMPLE_LENGTH));
  if ("bytes" in letters)
    return toText(letters.bytes.subarray(0, Math.min(FILE_SAMPLE_LENGTH, at(letters.ends, letters.ends.length - 1))));
  const texts = letters.listed
    .slice(0, FILE_SAMPLE_LENGTH)
    .map((row) => (typeof row === "object" && "input" in row ? row.input : row));
  return texts.map((text) => (text as string).slice(0, FILE_SAMPLE_LENGTH)).join("");
}

/** Judges a file's first records together, since each may be too short to tell. Batches before a fault still come. */
export async function* judged(file: string, batches: AsyncIterable<Batch>, expected: Kind): AsyncGenerator<Batch> {
  let held: Batch[] | undefined = [];
  let sample = "";
  function* release(): Generator<Batch> {
    const waiting = held ?? [];
    held = undefined;
    // Records that are joined are no SMILES, and short peptides that are joined may spell anything but bases.
    const found = waiting.length > 0 ? otherKind(sample.slice(0, FILE_SAMPLE_LENGTH), expected) : undefined;
    if (found && found !== "molecule" && found !== "text" && expected !== "molecule")
      throw mismatch(`${file}: this file holds`, found, expected);
    yield* waiting;
  }
  try {
    for await (const batch of batches) {
      if (!held) yield batch;
      else if (held.push(batch) && (sample += startOf(batch)).length >= FILE_SAMPLE_LENGTH) yield* release();
    }
  } catch (error) {
    yield* release();
    throw error;
  }
  yield* release();
}
