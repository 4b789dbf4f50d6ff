// What a variant, or an edit of pinned text, does to each model's tokens.
import { editBetween } from "../base/edit.js";
import { reasonOf } from "../base/failure.js";
import type { Choice } from "../catalog/tokenizers.js";
import { openRecord } from "./contents.js";
import { type Encoder, encodersFor, prepared, uncut } from "./encoder.js";
import { tokensOf } from "./lanes.js";
import type { Query, Tokens } from "./types.js";

export type Change = { variant: string; length: number | undefined } | { pinned: string };

export interface Side extends Tokens {
  /** The indices of the tokens that differ from those of the other side. */
  changes: [start: number, end: number][];
}

export type Comparison = { slot: number; choice: Choice } & ({ before: Side; after: Side } | { refusal: string });

function compareWith(encoder: Encoder, input: string, change: Change): Record<"before" | "after", Side> {
  const { tokenizer } = encoder;
  const text = prepared(encoder, input);
  const options = { ...encoder.options, asMeant: true, offsets: true } as const;
  const pinned = "pinned" in change ? prepared(encoder, change.pinned) : "";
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
  return (await encodersFor(uncut(query))).map((encoder) => {
    const { slot, choice } = encoder;
    try {
      return { slot, choice, ...compareWith(encoder, entry.input as string, change) };
    } catch (error) {
      return { slot, choice, refusal: reasonOf(error) };
    }
  });
}
