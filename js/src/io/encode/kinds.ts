// Refuses a file or a record that holds another kind of sequence than the model reads.
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import type { Kind } from "../../base/types.js";
import { toText } from "../../base/utf8.js";
import { at } from "../../engine/protocol.js";
import type { LongText } from "../../engine/stream.js";
import { couldBe, type Expected, kindOf, otherKind } from "../../judges/kind.js";
import { excerpt } from "../../notices/text.js";
import type { Runner } from "../../tokenizer/runner.js";
import { type Batch, textOf } from "./batches.js";
import { type Refusal, refusalOf } from "./findings.js";

const NAMES: Record<Expected, string> = {
  dna: "DNA",
  rna: "RNA",
  protein: "protein",
  molecule: "SMILES",
  selfies: "SELFIES",
  text: "text",
  expression: "expression values",
};

/** Such a model, gLM2, takes lower case for bases and capitals for residues. */
export const readsBothKinds = ({ isVerbatim, model }: Runner): boolean =>
  !isVerbatim && model.facts.caseMatters && model.kind === "dna";

/** Such a model, ChemGPT, has tokens for rings and branches, and none for the parentheses of SMILES. */
const readsSelfies = ({ handle }: Runner): boolean => handle.findToken("[Ring1]") >= 0 && handle.findToken("(") < 0;

/** What to hold the input against, if anything. */
export function kindToExpect(runner: Runner): Expected | undefined {
  const { kind } = runner.model;
  if (runner.isVerbatim || readsBothKinds(runner) || kind === "expression") return undefined;
  return readsSelfies(runner) ? "selfies" : kind;
}

/** Tells of each record of a file in turn whether its capitals are bases. One that is too short goes with the last. */
export function capitalBasesTest(): (sequence: string) => boolean {
  let areBases = false;
  return (sequence) => {
    const kind = kindOf(sequence);
    if (kind) areBases = kind === "dna" || kind === "rna";
    // A few residues beside many bases are the model's own mixed input.
    return areBases && /[A-Z]/.test(sequence) && !/[EFLPQ]/.test(sequence) && couldBe(sequence, "dna");
  };
}

function mismatch(subject: string, found: Kind, expected: Expected): ScitokError {
  const remedy =
    expected === "selfies" && found === "molecule"
      ? "convert it with the selfies package"
      : `choose a model for ${NAMES[found]}`;
  return new ScitokError("lossy", `${subject} ${NAMES[found]}, and the model reads ${NAMES[expected]}`, {
    advice: phrase`${remedy}, or pass ${option("verbatim", true)} to encode it all the same`,
  });
}

const STRETCHES = 8;
const STRETCH_LENGTH = 512;

/** Of the record from `start` to `end`. A long one is judged by the same stretches however it has come. */
export function kindRefusal(text: LongText, start: number, end: number, expected: Expected): Refusal | undefined {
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
  return found && refusalOf(mismatch("this is", found, expected), "other-kind");
}

const FILE_SAMPLE_LENGTH = 2 ** 14;
/** A few short peptides may spell a dozen bases between them. */
const SHORTEST_FILE_SAMPLE = 60;

function startOf({ letters }: Batch): string {
  if ("part" in letters) return toText(letters.part.subarray(0, FILE_SAMPLE_LENGTH));
  if ("bytes" in letters)
    return toText(letters.bytes.subarray(0, Math.min(FILE_SAMPLE_LENGTH, at(letters.ends, letters.ends.length - 1))));
  let start = "";
  for (let i = 0; i < letters.listed.length && start.length < FILE_SAMPLE_LENGTH; i++)
    start += (textOf(letters, i) as string).slice(0, FILE_SAMPLE_LENGTH);
  return start;
}

/** Judges a file's first records together, since each may be too short to tell. Batches before a fault still come. */
export async function* judged(
  file: string,
  batches: AsyncIterable<Batch, void>,
  expected: Expected,
): AsyncGenerator<Batch, void> {
  // A molecule is judged by itself, so nothing need be held back.
  if (expected === "molecule" || expected === "selfies") return yield* batches;
  let held: Batch[] | undefined = [];
  let sample = "";
  function* release(): Generator<Batch> {
    const waiting = held ?? [];
    held = undefined;
    // Records that are joined are no SMILES and no prose, whatever each is.
    const found =
      waiting.length > 0 && sample.length >= SHORTEST_FILE_SAMPLE
        ? otherKind(sample.slice(0, FILE_SAMPLE_LENGTH), expected)
        : undefined;
    if (found && found !== "molecule" && found !== "text") throw mismatch(`${file}: this file holds`, found, expected);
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
