// The place that the user points at, which every view lights up.
import { computed, signal } from "@preact/signals";
import { overlap, type Span, spanAt } from "../spans.js";
import type { Lane } from "../worker/types.js";

/** A stretch of the input, and the token that it was reached by, if any. */
export interface Spot extends Span {
  token?: { slot: number; index: number };
}

export const hover = signal<Spot | undefined>(undefined);
/** Set by a click or a key. Views scroll to it. */
export const cursor = signal<Spot | undefined>(undefined);
export const spot = computed(() => hover.value ?? cursor.value);

/** The first position on screen. */
export const topPosition = signal(0);

export const tokenSpot = ({ slot, offsets }: Lane, index: number): Spot => ({
  ...spanAt(offsets, index),
  token: { slot, index },
});

/** In its own lane a token lights itself alone; elsewhere, all that shares a position with it. */
export function lights(source: Spot | undefined, target: Spot): boolean {
  if (!source) return false;
  if (source.token && source.token.slot === target.token?.slot) return source.token.index === target.token.index;
  return source.start < source.end && target.start < target.end && overlap(source, target);
}

/** The props of an element that stands for a spot. */
export const pointable = (target: Spot): Record<"onPointerEnter" | "onPointerLeave" | "onClick", () => void> => ({
  onPointerEnter: () => (hover.value = target),
  onPointerLeave: () => (hover.value = undefined),
  onClick: () => (cursor.value = target),
});
