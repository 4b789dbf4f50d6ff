// What a variant, or an edit of pinned text, does to each model's tokens.
import type { Choice } from "../catalog/tokenizers.js";
import { reasonOf } from "../base/failure.js";
import { type Allele, type Excerpt, excerptOf } from "./excerpt.js";
import { editBetween, parseVariant } from "../base/edit.js";
import { openRecord } from "./contents.js";
import { type Encoder, encodersFor, withoutTruncation } from "./encoder.js";
import type { Query } from "./types.js";

export type Change = { variant: string } | { pinned: string };

export interface Side extends Excerpt {
  /** Of the items, by index. */
  tokens: Map<number, { id: number; text: string; isUnknown: boolean }>;
}

export type Comparison = { slot: number; choice: Choice } & (
  { before: Side; after: Side; isBeyondLimit: boolean } | { refusal: string }
);

function sideOf({ tokenizer }: Encoder, allele: Allele, other: Allele): Side {
  const excerpt = excerptOf(allele, other);
  const tokens: Side["tokens"] = new Map();
  for (const item of excerpt.items) {
    if ("skipped" in item) continue;
    const id = allele.ids[item.index] ?? 0;
    tokens.set(item.index, { id, text: tokenizer.idToToken(id) ?? "", isUnknown: id === tokenizer.specialIds.unk });
  }
  return { ...excerpt, tokens };
}

function compareWith(encoder: Encoder, text: string, change: Change): Record<"ref" | "alt", Allele> {
  const { tokenizer, options } = encoder;
  const prepare = (input: string): string => encoder.prepare(input) as string;
  if ("variant" in change) return tokenizer.encodeVariant(prepare(text), parseVariant(change.variant), options);
  const pinned = prepare(change.pinned);
  return tokenizer.encodeVariant(pinned, editBetween(pinned, prepare(text)), options);
}

export async function compare(query: Query, change: Change): Promise<Comparison[]> {
  const { contents, entry } = await openRecord(query);
  const encoders = await encodersFor(query.choices, withoutTruncation(query.fixes), contents);
  return encoders.map(({ slot, choice, ...encoder }) => {
    try {
      const { ref, alt } = compareWith(encoder, entry.input as string, change);
      const [before, after] = [sideOf(encoder, ref, alt), sideOf(encoder, alt, ref)];
      const isBeyondLimit = before.changed + after.changed > 0 && ref.changed[0] >= encoder.tokenizer.maxLength;
      return { slot, choice, before, after, isBeyondLimit };
    } catch (error) {
      return { slot, choice, refusal: reasonOf(error) };
    }
  });
}
