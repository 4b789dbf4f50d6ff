// Goes through all the records: to count what they lose, and to write their ids and notices.
import { contentsOf, openRecord } from "./contents.js";
import { encodeEntries, encodersFor, uncut } from "./encoder.js";
import { countFlags, FLAGS } from "./flags.js";
import { faultsOf } from "./notices.js";
import { pacer } from "./pacing.js";
import type { Entry, Finding, Query, Tally } from "./types.js";

/** Gets the share of the work that is done. */
type Report = (share: number) => void;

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
    for await (const { index, ids, notices, refusal } of encodeEntries(encoder, entries, { pause: step })) {
      faults[index] ??= faultsOf(entries[index] as Entry, query.source.tab).length > 0;
      tokens[index] = refusal ? 0 : ids.length;
      const flag = faults[index] || refusal ? FLAGS.invalid : 0;
      flags[index] = refusal ? flag : notices.reduce((sum, notice) => sum | flagOf(notice), flag);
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

/** JSON Lines for the first choice, as `scitok encode` writes them: of all records, or the ids of the open one. */
export async function exportRecords(query: Query, what: "ids" | "notices" | "record", report: Report): Promise<Export> {
  const pause = pacer("export");
  const { contents, entry: open } = await openRecord(query);
  const entries = what === "record" ? [open] : contents.entries;
  const [encoder] = await encodersFor(query);
  if (!encoder) throw new Error("the tokenizer is not loaded");
  const lines: string[] = [];
  let refused = 0;
  const step = (share: number): Promise<void> => pause(() => report(share));
  for await (const { index, ids, notices, refusal } of encodeEntries(encoder, entries, { pause: step })) {
    const entry = entries[index] as Entry;
    const id = entry.id || "1";
    if (what === "notices") {
      for (const { code, start, end, problem, message = problem } of [...faultsOf(entry, query.source.tab), ...notices])
        lines.push(`${JSON.stringify({ id, code, start, end, message })}\n`);
    } else if (refusal ?? entry.problem) refused++;
    else lines.push(`{"id":${JSON.stringify(id)},"input_ids":[${ids.join()}]}\n`);
  }
  return { blob: new Blob(lines, { type: "application/jsonl" }), refused };
}
