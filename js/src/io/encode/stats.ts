// What a model makes of some records: their lengths in tokens, what is lost, and how much of the vocabulary is used.
import { checkOptions, LENGTH } from "../../base/checks.js";
import type { LostText } from "../../base/types.js";
import { at } from "../../engine/protocol.js";
import type { RecordPlace, RowStream, Summary } from "./types.js";

export interface Stats extends Summary {
  /** Each length in tokens that a row has, ascending, with how many rows have it. */
  lengths: [tokens: number, rows: number][];
  /** Null if there is none. */
  limit: number | null;
  overLimit: number;
  firstOverLimit: { tokens: number; record: RecordPlace }[];
  /** The characters that are at fault, the most frequent first. `start` is where it is first lost in `record`. */
  losses: (LostText & { record: RecordPlace })[];
  /** Of the tokens that are not special: how many there are, how many occur, and how many of those are rare. */
  vocabulary: { size: number; used: number; rare: number };
}

const MOST_OVER_LIMIT = 10;
const MOST_LOSSES = 10_000;
/** A token is rare if it occurs less than this share as often as the average one. */
const RARE_SHARE = 0.1;

/** Reads the rows to their end. Of a row of text, the words count as tokens. `maxLength` stands in for the model's limit, and cuts nothing. */
export async function statsOf(rows: RowStream, options?: { maxLength?: number | undefined }): Promise<Stats> {
  const { schema, summary } = rows;
  const { maxLength: limit = schema.maxLength } = checkOptions(options, { maxLength: LENGTH });
  const lengths = new Map<number, number>();
  const losses = new Map<string, Stats["losses"][number]>();
  const uses = new Float64Array(schema.idLimit);
  const firstOverLimit: Stats["firstOverLimit"] = [];
  let [total, overLimit] = [0, 0];

  function onLost(lost: LostText[], record: RecordPlace): void {
    for (const loss of lost) {
      const known = losses.get(loss.code + loss.text);
      if (known) known.count += loss.count;
      else if (losses.size < MOST_LOSSES) losses.set(loss.code + loss.text, { ...loss, record });
    }
  }

  // Where the row began, counted from the start of this block.
  let start = 0;
  for await (const block of rows.blocks(schema.kind === "expression" ? {} : { onLost })) {
    const { ids, ends, texts } = block;
    countUses(ids, uses);
    for (let row = 0; row < ends.length; start = at(ends, row++)) {
      const tokens = texts ? (texts[row]?.match(/\S+/g)?.length ?? 0) : at(ends, row) - start;
      total += tokens;
      lengths.set(tokens, (lengths.get(tokens) ?? 0) + 1);
      if (tokens > limit && ++overLimit <= MOST_OVER_LIMIT) firstOverLimit.push({ tokens, record: block.head(row) });
    }
    start -= ids.length;
  }

  const specials = new Set(Object.values(schema.specialIds));
  const used = uses.filter((count, id) => count > 0 && !specials.has(id));
  const size = Math.max(used.length, schema.vocabSize - specials.size);
  const average = used.reduce((sum, count) => sum + count, 0) / size;
  return {
    ...summary,
    tokens: total,
    // Here the limit is the caller's to set.
    notices: summary.notices.filter(({ code }) => code !== "too-long"),
    lengths: [...lengths].sort(([a], [b]) => a - b),
    ...{ limit: limit === Infinity ? null : limit, overLimit, firstOverLimit },
    losses: [...losses.values()].sort((a, b) => b.count - a.count),
    vocabulary: { size, used: used.length, rare: used.filter((count) => count < RARE_SHARE * average).length },
  };
}

function countUses(ids: Int32Array, uses: Float64Array): void {
  for (let i = 0; i < ids.length; i++) (uses[ids[i] as number] as number)++;
}
