import { signal } from "@preact/signals";
import { rounded } from "../base/wording.js";
import type { Lane } from "../worker/types.js";

/** The bar under the pointer, whose rows the table lights up. */
export const pointedBin = signal<{ slot: number; id: number } | undefined>(undefined);

/** From blue for low values to yellow for high ones. */
export const binHue = (id: number, bins: number): number => Math.round(270 - (180 * id) / bins);

/** In the unit that the user gave. */
export function edgeOf({ binEdges, options }: Lane, edge: number): number {
  const value = binEdges?.[edge] ?? NaN;
  return options.unit ? 10 ** value - 1 : value;
}

export function describeBin(lane: Lane, id: number): string {
  const edge = (index: number): string => rounded(edgeOf(lane, index));
  if (id === 0) return edgeOf(lane, 0) === 0 ? "0 or less" : `0, or under ${edge(0)}`;
  return id === lane.binEdges?.length ? `${edge(id - 1)} or more, or missing` : `${edge(id - 1)} to ${edge(id)}`;
}
