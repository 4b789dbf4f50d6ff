import { clamp, indexFrom } from "../base/spans.js";
import { type Spot, tokenSpot } from "../state/spot.js";
import type { Lane } from "../worker/types.js";
import type { Layout } from "./layout.js";

const spotAt = (lane: Lane, index: number): Spot | undefined =>
  lane.ids.length > 0 ? tokenSpot(lane, clamp(index, 0, lane.ids.length - 1)) : undefined;

/** The token at a position, or the next one. */
export const spotNear = (lane: Lane, position: number): Spot | undefined =>
  spotAt(lane, indexFrom(lane.offsets, position));

/** Where a key takes the cursor. Up and down go through the lanes, and then on to the next row. */
export function moved(key: string, from: Spot, layout: Layout, rowsOnScreen: number): Spot | undefined {
  const lanes = layout.boxes.map(({ lane }) => lane).filter(({ ids }) => ids.length > 0);
  const order = Math.max(
    0,
    lanes.findIndex(({ slot }) => slot === from.token?.slot),
  );
  const lane = lanes[order];
  if (!lane) return undefined;
  const index = from.token?.index ?? indexFrom(lane.offsets, from.start);

  const byLines = (lines: number): Spot | undefined => {
    // The middle of a token keeps the cursor from drifting left through lanes of long tokens.
    const position = Math.floor((from.start + from.end) / 2);
    const row = layout.rowAt(position);
    const line = clamp(row * lanes.length + order + lines, 0, layout.rows * lanes.length - 1);
    const target = Math.floor(line / lanes.length);
    const column = position - layout.startOf(row);
    return spotNear(
      lanes[line % lanes.length] ?? lane,
      Math.min(layout.startOf(target) + column, layout.startOf(target + 1) - 1),
    );
  };

  const page = Math.max(1, Math.floor(rowsOnScreen)) * lanes.length;
  switch (key) {
    case "ArrowLeft":
      return spotAt(lane, index - 1);
    case "ArrowRight":
      return spotAt(lane, from.token ? index + 1 : index);
    case "ArrowUp":
      return byLines(-1);
    case "ArrowDown":
      return byLines(1);
    case "PageUp":
      return byLines(-page);
    case "PageDown":
      return byLines(page);
    case "Home":
      return spotAt(lane, 0);
    case "End":
      return spotAt(lane, lane.ids.length - 1);
    default:
      return undefined;
  }
}
