// Goes through all the records: to count what they lose, and to write their ids and notices.
import type { Notice } from "scitok";
import { encodeRecords, type InputRecord } from "scitok/io";
import { contentsOf } from "./contents.js";
import { doubtAbout, type Encoder, encodersFor, prepared, uncut } from "./encoder.js";
import { idsLine } from "./entries.js";
import { countFlags, FLAGS } from "./flags.js";
import { faultOf } from "./notices.js";
import { pacer } from "./pacing.js";
import type { Entry, Finding, Query, Tally } from "./types.js";

/** Few enough to leave the worker free for a key. */
const BATCH_LETTERS = 100_000;

/** Gets the share of the work that is done. */
type Report = (share: number) => void;

interface Encoded {
  index: number;
  ids: Int32Array;
  notices: (Finding & Partial<Pick<Notice, "message">>)[];
  isRefused: boolean;
}

/** A row for each record, refused or not. `pause` is given the share of the records that have gone in. */
async function* rowsOf(
  encoder: Encoder,
  entries: Entry[],
  pause: (share: number) => Promise<void>,
): AsyncIterable<Encoded> {
  async function* records(): AsyncIterable<InputRecord> {
    for (const [index, { input }] of entries.entries()) {
      const id = String(index);
      yield typeof input === "string" ? { id, sequence: prepared(encoder, input) } : { id, values: input };
      await pause(index / entries.length);
    }
  }
  const { tokenizer, verbatim } = encoder;
  const { truncation, ...fixes } = encoder.options;
  const options = {
    ...fixes,
    maxLength: truncation && tokenizer.maxLength,
    keepRefused: true,
    batchLetters: BATCH_LETTERS,
  };
  for await (const { id, ids, notices } of encodeRecords(tokenizer, records(), options)) {
    const index = Number(id);
    const { input = "", problem } = entries[index] ?? {};
    const doubt = doubtAbout(encoder, input);
    const isRefused = notices.some(({ code, verdict }) => code === "refused" || (verdict === "refuse" && !verbatim));
    yield { index, ids, notices: doubt ? [doubt] : notices, isRefused: isRefused || Boolean(doubt ?? problem) };
  }
}

const flagOf = ({ verdict, isLoss, cause }: Finding): number =>
  verdict === "refuse" ? FLAGS.invalid : isLoss ? FLAGS.lossy : cause === "length" ? FLAGS.tooLong : 0;

export async function survey(query: Query, report: Report): Promise<Tally[]> {
  const pause = pacer("survey");
  const { entries } = await contentsOf(query.source);
  const encoders = await encodersFor(uncut(query));
  const faults: boolean[] = [];
  const tallies: Tally[] = [];
  for (const encoder of encoders) {
    const [tokens, flags] = [new Uint32Array(entries.length), new Uint8Array(entries.length)];
    const step = (share: number): Promise<void> => pause(() => report((tallies.length + share) / encoders.length));
    for await (const { index, ids, notices, isRefused } of rowsOf(encoder, entries, step)) {
      faults[index] ??= faultOf(entries[index] as Entry, query.source.tab) !== undefined;
      tokens[index] = isRefused ? 0 : ids.length;
      flags[index] = notices.reduce((sum, notice) => sum | flagOf(notice), faults[index] ? FLAGS.invalid : 0);
    }
    const { slot, choice, tokenizer } = encoder;
    tallies.push({ slot, choice, maxLength: tokenizer.maxLength, tokens, flags, counts: countFlags(flags) });
  }
  return tallies;
}

export interface Export {
  blob: Blob;
  /** How many records have no ids, as they were refused. */
  refused: number;
}

/** JSON Lines for the first choice: its ids as `scitok encode` writes them, or its notices. */
export async function exportRecords(query: Query, what: "ids" | "notices", report: Report): Promise<Export> {
  const pause = pacer("export");
  const { entries } = await contentsOf(query.source);
  const [encoder] = await encodersFor(query);
  if (!encoder) throw new Error("the tokenizer is not loaded");
  const lines: string[] = [];
  let refused = 0;
  for await (const { index, ids, notices, isRefused } of rowsOf(encoder, entries, (share) =>
    pause(() => report(share)),
  )) {
    const entry = entries[index] as Entry;
    const { id } = entry;
    if (isRefused) refused++;
    else if (what === "ids") lines.push(idsLine(id, ids));
    if (what === "ids") continue;
    const fault = faultOf(entry, query.source.tab);
    const all: Encoded["notices"] = fault ? [fault, ...notices] : notices;
    for (const { code, start, end, problem, message = problem } of all)
      lines.push(`${JSON.stringify({ id, code, start, end, message })}\n`);
  }
  return { blob: new Blob(lines, { type: "application/jsonl" }), refused };
}
