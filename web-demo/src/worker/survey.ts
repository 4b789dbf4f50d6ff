// Goes through all the records: to count what they lose, and to write their ids and notices.
import { atomOffsets, type Inspection } from "scitok";
import { failureOf, reasonOf } from "../base/failure.js";
import { splitMolecules } from "./scheme.js";
import { countFlags, FLAGS } from "./flags.js";
import { idsLine } from "./json-lines.js";
import { contentsOf } from "./contents.js";
import { type Encoder, encodersFor, withoutTruncation } from "./encoder.js";
import { isLoss, isMismatch, isOverLimit } from "./notices.js";
import { pacer } from "./pacing.js";
import type { Entry, Query, Tally } from "./types.js";

/** A batch ends at either. It is small enough to leave the worker free for a key. */
const BATCH_RECORDS = 500;
const BATCH_LENGTH = 100_000;

/** Gets the share of the work that is done. */
type Report = (share: number) => void;
type Outcome = Inspection | { error: unknown };

function* batchesOf(entries: Entry[]): Generator<{ first: number; batch: Entry[] }> {
  for (let first = 0, end = 0; first < entries.length; first = end) {
    for (let length = 0; end < entries.length && end - first < BATCH_RECORDS && length < BATCH_LENGTH; end++)
      length += entries[end]?.input.length ?? 0;
    yield { first, batch: entries.slice(first, end) };
  }
}

/** A record that the model refuses costs only itself. */
function inspectAll(encoder: Encoder, batch: Entry[]): Outcome[] {
  const { tokenizer, options, prepare } = encoder;
  try {
    const unread = batch.find(({ input, problem }) => input.length === 0 && problem !== undefined);
    if (unread) throw new Error(unread.problem);
    const inputs = batch.map(({ input }) => prepare(input));
    return tokenizer.inspectBatch(inputs, options);
  } catch (error) {
    return batch.length === 1 ? [{ error }] : batch.flatMap((entry) => inspectAll(encoder, [entry]));
  }
}

function flagsOf(outcome: Outcome): number {
  if ("error" in outcome) return FLAGS.invalid;
  const has = (test: typeof isOverLimit): boolean => outcome.notices.some(({ code }) => test(code));
  return (
    (has(isLoss) ? FLAGS.lossy : 0) | (has(isOverLimit) ? FLAGS.tooLong : 0) | (has(isMismatch) ? FLAGS.invalid : 0)
  );
}

function isMalformedSmiles({ input }: Entry): boolean {
  try {
    return splitMolecules(input as string).length === 0 || atomOffsets(input as string).length === 0;
  } catch {
    return true;
  }
}

export async function survey({ source, choices, fixes }: Query, report: Report): Promise<Tally[]> {
  const pause = pacer("survey");
  const contents = await contentsOf(source);
  const { entries } = contents;
  const encoders = await encodersFor(choices, withoutTruncation(fixes), contents);
  const columns = encoders.map((encoder) => ({
    encoder,
    tokens: new Uint32Array(entries.length),
    flags: new Uint8Array(entries.length),
  }));
  for (const { first, batch } of batchesOf(entries)) {
    const isInvalid = batch.map(
      (entry) => entry.problem !== undefined || (source.tab === "molecule" && isMalformedSmiles(entry)),
    );
    for (const { encoder, tokens, flags } of columns) {
      inspectAll(encoder, batch).forEach((outcome, row) => {
        tokens[first + row] = "ids" in outcome ? outcome.ids.length : 0;
        flags[first + row] = flagsOf(outcome) | (isInvalid[row] ? FLAGS.invalid : 0);
      });
      await pause(() => report(first / entries.length));
    }
  }
  return columns.map(({ encoder: { slot, choice, tokenizer }, tokens, flags }) => ({
    slot,
    choice,
    maxLength: tokenizer.maxLength,
    tokens,
    flags,
    counts: countFlags(flags),
  }));
}

function noticeLines({ id, input }: Entry, outcome: Outcome): string {
  const line = (notice: { code: string; start: number; end: number; message: string }): string => {
    const { code, start, end, message } = notice;
    return `${JSON.stringify({ id, code, start, end, message })}\n`;
  };
  if ("ids" in outcome) return outcome.notices.map(line).join("");
  const { code = "invalid-input", offset } = failureOf(outcome.error);
  const [start, end] = offset === undefined ? [0, input.length] : [offset, offset + 1];
  return line({ code, start, end, message: reasonOf(outcome.error) });
}

export interface Export {
  blob: Blob;
  /** How many records have no ids, as the model refused them. */
  refused: number;
}

/** JSON Lines for the first choice, as `scitok encode` writes its output and its `--notices`. */
export async function exportRecords(query: Query, what: "ids" | "notices", report: Report): Promise<Export> {
  const pause = pacer("export");
  const contents = await contentsOf(query.source);
  const [encoder] = await encodersFor(query.choices, query.fixes, contents);
  if (!encoder) throw new Error("the tokenizer is not loaded");
  const parts: Blob[] = [];
  let refused = 0;
  for (const { first, batch } of batchesOf(contents.entries)) {
    const lines = inspectAll(encoder, batch).map((outcome, row) => {
      const entry = batch[row] as Entry;
      if ("error" in outcome) refused++;
      if (what === "notices") return noticeLines(entry, outcome);
      return "ids" in outcome ? idsLine(entry.id, outcome.ids) : "";
    });
    parts.push(new Blob([lines.join("")]));
    await pause(() => report(first / contents.entries.length));
  }
  return { blob: new Blob(parts, { type: "application/jsonl" }), refused };
}
