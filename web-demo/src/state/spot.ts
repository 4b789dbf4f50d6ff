// The place that the user points at, which every view lights up.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { overlap, type Span, spanAt } from "../base/spans.js";
import type { Lane } from "../worker/types.js";
import { view } from "./workspace.js";

/** A stretch of the input, and the token that it was reached by, if any. */
export interface Spot extends Span {
  token?: { slot: number; index: number };
}

export const hover = signal<Spot | undefined>(undefined);
/** Set by a click or a key. Views scroll to it. */
export const cursor = signal<Spot | undefined>(undefined);
export const spot = computed(() => hover.value ?? cursor.value);

/** The spot while it touches a span. What reads this is not redrawn for pointing elsewhere. */
export const spotWithin = ({ start, end }: Span): ReadonlySignal<Spot | undefined> =>
  computed(() => (spot.value && spot.value.start <= end && spot.value.end >= start ? spot.value : undefined));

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

const isSame = (a: Spot | undefined, b: Spot | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);

/** For a pointer that moves. One that rests while the rows scroll under it enters tokens, but means nothing by it. */
export function pointAt(target: Spot | undefined): void {
  if (!isSame(target, hover.peek())) hover.value = target;
}

export function moveCursor(target: Spot | undefined): void {
  batch(() => {
    hover.value = undefined;
    if (!isSame(target, cursor.peek())) cursor.value = target;
  });
}

/** Moves the cursor from outside the views, which on a small screen may be out of the window. */
export function showSpot(spot: Spot): void {
  batch(() => {
    view.value = "tokens";
    hover.value = undefined;
    cursor.value = spot;
  });
  document.querySelector(".tokens, .genes")?.scrollIntoView({ block: "nearest" });
}

/** The props of an element that stands for a spot. */
export const pointable = (target: Spot): Record<"onPointerMove" | "onPointerLeave" | "onClick", () => void> => ({
  onPointerMove: () => pointAt(target),
  onPointerLeave: () => (hover.value = undefined),
  onClick: () => (cursor.value = target),
});
