// What a variant, or an edit of pinned text, does to each model's tokens.
import { editBetween, inCase } from "../base/edit.js";
import { reasonOf } from "../base/failure.js";
import type { Choice } from "../catalog/tokenizers.js";
import { openRecord } from "./contents.js";
import { encodeEntry, type Encoder, encodersFor, uncut } from "./encoder.js";
import { tokensOf } from "./lanes.js";
import type { Entry, Query, Tokens } from "./types.js";

export type Change = { variant: string; length: number | undefined } | { pinned: string };

export interface Side extends Tokens {
  /** The indices of the tokens that differ from those of the other side. */
  changes: [start: number, end: number][];
}

export type Comparison = { slot: number; choice: Choice } & ({ before: Side; after: Side } | { refusal: string });

async function compareWith(encoder: Encoder, entry: Entry, change: Change): Promise<Record<"before" | "after", Side>> {
  const { tokenizer } = encoder;
  const { refusal, letterCase } = await encodeEntry(encoder, entry);
  if (refusal) throw new Error(refusal.problem);
  const text = inCase(entry.input as string, letterCase);
  const pinned = "pinned" in change ? inCase(change.pinned, encoder.foldsCase ? "upper" : letterCase) : "";
  const options = { ...encoder.options, asMeant: true, offsets: true } as const;
  const { ref, alt } =
    "variant" in change
      ? tokenizer.encodeVariant(text, change.variant, { ...options, length: change.length })
      : tokenizer.encodeVariant(pinned, editBetween(pinned, text), options);
  const sideOf = ({ ids, offsets = new Uint32Array(), changes = [] }: typeof ref): Side => ({
    ...tokensOf(tokenizer, ids, offsets),
    changes,
  });
  return { before: sideOf(ref), after: sideOf(alt) };
}

export async function compare(query: Query, change: Change): Promise<Comparison[]> {
  const { entry } = await openRecord(query);
  const comparisons: Comparison[] = [];
  for (const encoder of await encodersFor(uncut(query))) {
    const sides = await compareWith(encoder, entry, change).catch((error) => ({ refusal: reasonOf(error) }));
    comparisons.push({ slot: encoder.slot, choice: encoder.choice, ...sides });
  }
  return comparisons;
}
