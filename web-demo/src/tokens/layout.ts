// Cuts the input into rows and gives each position a width. All lengths are CSS pixels.
import { countOf, firstIndex, indexFrom, spanAt } from "../base/spans.js";
import { isSequence } from "../catalog/tabs.js";
import type { Reading } from "../state/reading.js";
import type { Lane } from "../worker/types.js";
import { idAt, tiersOf, tokenAt } from "./lane-facts.js";

export const GUTTER = 24;
const RULER_HEIGHT = 22;
const LANE_GAP = 3;
const ROW_GAP = 7;
/** Of the fonts in tokens.css. */
const LETTER_WIDTH = 8.4;
const DIGIT_WIDTH = 5.7;
const TOKEN_PADDING = 8;
/** A longer text gets the grid, which costs nothing to lay out. */
const LONGEST_FLOW = 100_000;

export interface Columns {
  /** Whether all positions have one width, so that letters line up from row to row. */
  isGrid: boolean;
  rows: number;
  startOf: (row: number) => number;
  rowAt: (position: number) => number;
  widthAt: (position: number) => number;
}

export interface LaneBox {
  lane: Lane;
  top: number;
  height: number;
  tiers: number;
  tierHeight: number;
  /** The index of the first token that stands for input. */
  first: number;
}

export interface Layout extends Columns {
  text: string;
  /** Where the text last changed. */
  editedAt: number;
  width: number;
  /** Of a token that stands for no input. On a narrow screen its name is set sideways. */
  addedWidth: number;
  showsIds: boolean;
  rowHeight: number;
  boxes: LaneBox[];
}

/** The line of letters over overlapping windows. */
export const LETTERS_HEIGHT = 20;

export const widthOfId = (id: number): number => String(id).length * DIGIT_WIDTH;

/** A browser rounds other widths, and along a row the errors would add up. */
const snapped = (width: number): number => Math.floor(8 * width) / 8;

function grid(length: number, room: number, narrowest: number): Columns {
  const fits = Math.max(5, Math.floor(room / narrowest));
  const perRow = fits - (fits % (fits < 30 ? 5 : 10));
  const width = snapped(Math.min(room / perRow, 1.5 * narrowest));
  const rows = Math.ceil(length / perRow);
  return {
    isGrid: true,
    rows,
    startOf: (row) => Math.min(row * perRow, length),
    rowAt: (position) => Math.min(Math.floor(position / perRow), rows - 1),
    widthAt: () => width,
  };
}

/** Each position gets the room that its tokens need in any lane. */
function neededWidths(text: string, lanes: Lane[], showsIds: boolean): Float32Array {
  const widths = Float32Array.from({ length: text.length }, (_, position) =>
    text.charCodeAt(position) < 0x1100 ? LETTER_WIDTH : 2 * LETTER_WIDTH,
  );
  for (const lane of lanes) {
    const needs = new Float32Array(text.length);
    for (let index = 0; index < countOf(lane.offsets); index++) {
      const { start, end } = spanAt(lane.offsets, index);
      const isShared = (needs[start] ?? 0) > 0 || spanAt(lane.offsets, index + 1).start < end;
      const letters = isShared ? tokenAt(lane, index).length * DIGIT_WIDTH : (end - start) * LETTER_WIDTH;
      const need = Math.max(letters, showsIds ? widthOfId(idAt(lane, index)) : 0) + TOKEN_PADDING;
      for (let position = start; position < end; position++)
        needs[position] = (needs[position] ?? 0) + need / (end - start);
    }
    // A position with no token is drawn by itself.
    needs.forEach(
      (need, position) => (widths[position] = Math.max(widths[position] ?? 0, need || LETTER_WIDTH + TOKEN_PADDING)),
    );
  }
  return widths;
}

/** Rows end at a line end, or where the next token of the first lane would not fit. */
function flow(text: string, lanes: Lane[], room: number, showsIds: boolean): Columns {
  const widths = neededWidths(text, lanes, showsIds);
  const tokenStarts = new Set(lanes[0]?.offsets);
  const starts = [0];
  for (let position = 0, used = 0, lastBreak = 0; position < text.length; position++) {
    const start = starts.at(-1) ?? 0;
    if (tokenStarts.has(position)) lastBreak = position;
    used += widths[position] ?? 0;
    if (position === start || (used <= room && text[position - 1] !== "\n")) continue;
    const next = lastBreak > start && text[position - 1] !== "\n" ? lastBreak : position;
    starts.push(next);
    [position, used] = [next - 1, 0];
  }
  return {
    isGrid: false,
    rows: starts.length,
    startOf: (row) => starts[row] ?? text.length,
    rowAt: (position) => firstIndex(starts.length, (row) => (starts[row] ?? 0) > position) - 1,
    widthAt: (position) => snapped(widths[position] ?? 0),
  };
}

export function layOut({ tab, lanes, editedAt }: Reading, text: string, width: number, showsIds: boolean): Layout {
  const addedWidth = width < 640 ? 16 : 42;
  const room = Math.max(100, width - GUTTER - 2 * addedWidth);
  const isGrid = isSequence(tab) || text.length > LONGEST_FLOW;
  const columns = isGrid ? grid(text.length, room, showsIds ? 17 : 10.5) : flow(text, lanes, room, showsIds);

  let top = RULER_HEIGHT;
  const boxes = lanes.map((lane) => {
    const tiers = tiersOf(lane);
    const tierHeight = tiers > 1 ? (showsIds ? 15 : 8) : showsIds ? 36 : 24;
    const height = tiers * tierHeight + (tiers > 1 ? LETTERS_HEIGHT : 0);
    const box = { lane, top, height, tiers, tierHeight, first: indexFrom(lane.offsets, 0) };
    top += height + LANE_GAP;
    return box;
  });
  return { ...columns, text, editedAt, width, addedWidth, showsIds, rowHeight: top + ROW_GAP, boxes };
}
