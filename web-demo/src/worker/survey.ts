// Goes through all the records: to count what they lose, and to write their ids and notices.
import { encodeRecords, type EncodeRecordsOptions, type InputRecord, type RowStream, writeJsonLines } from "scitok/io";
import { explain } from "../base/failure.js";
import { contentsOf } from "./contents.js";
import { type Encoder, encodersFor, prepared, uncut } from "./encoder.js";
import { countFlags, FLAGS } from "./flags.js";
import { faultOf } from "./notices.js";
import { pacer } from "./pacing.js";
import type { Entry, Finding, Query, Tally } from "./types.js";

/** Few enough to leave the worker free for a key. */
const BATCH_LETTERS = 100_000;

/** Gets the share of the work that is done. */
type Report = (share: number) => void;

/** `pause` is given the share of the records that have gone in. */
function rowsOf(
  encoder: Encoder,
  entries: Entry[],
  pause: (share: number) => Promise<void>,
  options: EncodeRecordsOptions,
): RowStream {
  const { tokenizer, objection } = encoder;
  if (objection) throw new Error(explain(objection));
  async function* records(): AsyncIterable<InputRecord> {
    for (const [index, { id, input }] of entries.entries()) {
      yield typeof input === "string" ? { id, sequence: prepared(encoder, input) } : { id, values: input };
      await pause(index / entries.length);
    }
  }
  const { truncation, ...fixes } = encoder.options;
  const maxLength = truncation && tokenizer.maxLength;
  return encodeRecords(tokenizer, records(), { ...fixes, maxLength, batchLetters: BATCH_LETTERS, ...options });
}

const flagOf = ({ verdict, isLoss, cause }: Finding): number =>
  verdict === "refuse" ? FLAGS.invalid : isLoss ? FLAGS.lossy : cause === "length" ? FLAGS.tooLong : 0;

export async function survey(query: Query, report: Report): Promise<Tally[]> {
  const pause = pacer("survey");
  const { entries } = await contentsOf(query.source);
  const encoders = await encodersFor(uncut(query));
  const progress = (step: number, share: number): Promise<void> =>
    pause(() => report((step + share) / (encoders.length + 1)));

  const faults = new Uint8Array(entries.length);
  for (const [index, entry] of entries.entries()) {
    if (faultOf(entry, query.source.tab)) faults[index] = FLAGS.invalid;
    await progress(0, index / entries.length);
  }
  const numbered = entries.map(({ input }, index) => ({ id: String(index), input }));
  const tallies: Tally[] = [];
  for (const encoder of encoders) {
    const [tokens, flags] = [new Uint32Array(entries.length), faults.slice()];
    if (encoder.objection) flags.fill(FLAGS.invalid);
    else
      for await (const row of rowsOf(encoder, numbered, (share) => progress(tallies.length + 1, share), {
        keepRefused: true,
      })) {
        const index = Number(row.id);
        tokens[index] = row.ids.length;
        flags[index] = row.notices.reduce((sum, notice) => sum | flagOf(notice), flags[index] ?? 0);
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

/** JSON Lines for the first choice, as `scitok encode` writes its output and its `--notices`. */
export async function exportRecords(query: Query, what: "ids" | "notices", report: Report): Promise<Export> {
  const pause = pacer("export");
  const { entries } = await contentsOf(query.source);
  const [encoder] = await encodersFor(query);
  if (!encoder) throw new Error("the tokenizer is not loaded");
  const parts: BlobPart[] = [];
  const write = (id: string, { code, start, end }: Finding, message: string): void =>
    void (what === "notices" && parts.push(`${JSON.stringify({ id, code, start, end, message })}\n`));
  const rows = rowsOf(encoder, entries, (share) => pause(() => report(share)), {
    skipRefused: true,
    onNotice: (notice, { id }) => write(id, notice, notice.message),
  });
  await writeJsonLines(rows, (bytes) => void (what === "ids" && parts.push(new Blob([bytes.slice()]))));
  for (const entry of what === "notices" ? entries : []) {
    const fault = faultOf(entry, query.source.tab);
    if (fault) write(entry.id, fault, fault.problem);
  }
  return { blob: new Blob(parts, { type: "application/jsonl" }), refused: rows.summary.skipped };
}
