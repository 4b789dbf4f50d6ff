import { at } from "../engine/protocol.js";
import type { TokenWindow } from "../types.js";

export interface WindowPlan {
  opening: Int32Array;
  closing: Int32Array;
  /** How many tokens fit between those. */
  room: number;
  stride: number;
  /** NucEL's stages add its [CLS] themselves, and none before a leading special token. */
  firstIsOpen: boolean;
}

/** Cuts the tokens of a whole input into windows, each made when it is asked for. */
export function* cutWindows(ids: Int32Array, offsets: Uint32Array, plan: WindowPlan): Generator<TokenWindow> {
  const { closing, room, stride } = plan;
  for (let first = 0; ; first += room - stride) {
    const opening = first === 0 && !plan.firstIsOpen ? new Int32Array() : plan.opening;
    const last = Math.min(first + room, ids.length);
    const window = new Int32Array(opening.length + last - first + closing.length);
    window.set(opening);
    window.set(ids.subarray(first, last), opening.length);
    window.set(closing, window.length - closing.length);
    yield first < last
      ? { ids: window, start: at(offsets, 2 * first), end: at(offsets, 2 * last - 1) }
      : { ids: window, start: 0, end: 0 };
    if (last === ids.length) return;
  }
}
