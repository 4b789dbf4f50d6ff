// One tokenizer's part of one row. A key can change all the tokens on screen, so they are kept cheap: they are not
// positioned, have no listeners of their own, and keep their elements when an edit before them moves them along.
import type { VNode } from "preact";
import { range, type Span } from "../base/spans.js";
import { placeOf, shortened, visible } from "../base/wording.js";
import { cursor, hover, lights, pointAt, type Spot, tokenSpot } from "../state/spot.js";
import { type Palette, tint } from "./colours.js";
import { idAt, isUnread, tokenAt } from "./lane-facts.js";
import { type LaneBox, type Layout, LETTERS_HEIGHT, widthOfId } from "./layout.js";
import type { RowGeometry, Tile } from "./tiles.js";

export interface Context {
  layout: Layout;
  palette: Palette;
  geometry: RowGeometry;
  box: LaneBox;
  /** The spot, if it touches this row. */
  active: Spot | undefined;
}

/** Under this width, the name of an added token is set sideways. */
const NARROW = 30;
/** Between neighbours. */
const AIR = 2;

export const elementId = (slot: number, index: number): string => `token-${slot}-${index}`;

const spotOf = ({ box }: Context, { index, start, end }: Tile): Spot =>
  index === undefined ? { start, end } : tokenSpot(box.lane, index);

const lettersOf = ({ layout, geometry }: Context, { start, end }: Span): string =>
  visible(layout.text.slice(Math.max(start, geometry.start), Math.min(end, geometry.end)));

/** A band of colour behind each letter. */
function bands(letters: string, hueOf: NonNullable<Palette["ofLetter"]>, isFaint: boolean): string {
  const stops = letters
    .split("")
    .map((letter, order) => `${tint(hueOf(letter), isFaint)} 0 ${(100 * (order + 1)) / letters.length}%`);
  return `linear-gradient(90deg,${stops.join()})`;
}

function backgroundOf(context: Context, tile: Tile, id: number): string {
  const { layout, palette, box } = context;
  if (tile.look !== "token" && tile.look !== "replaced") return "";
  const isFaint = isUnread(box.lane, tile);
  const hueOf = layout.isGrid && box.tiers === 1 && tile.end - tile.start > 1 ? palette.ofLetter : undefined;
  return `background:${hueOf ? bands(lettersOf(context, tile), hueOf, isFaint) : tint(palette.ofToken(id, tile, box.lane), isFaint)}`;
}

/** It starts with what is written, for those who speak to their browser. */
function spokenName(tile: Tile, text: string, token: string, id: number): string {
  const parts = [`${text} ${id}`, text !== token && `token ${shortened(token, 40)}`, placeOf(tile)];
  return [...parts, tile.look !== "token" && tile.look].filter(Boolean).join(", ");
}

/** `gap` is the room between it and the tile before. */
function drawTile(context: Context, tile: Tile, gap: number): VNode {
  const { layout, palette, geometry, box, active } = context;
  const { lane } = box;
  const { index, look, start, end, width, isShared } = tile;
  const goesBack = start < geometry.start;
  const goesOn = end > geometry.end;
  const isAdded = start === end;
  const isLit = active !== undefined && lights(active, spotOf(context, tile));

  let classes = `tile ${look}`;
  if (isAdded) classes += width < NARROW ? " added sideways" : " added";
  if (isShared) classes += " shared";
  else if (layout.isGrid && end - start > 1) classes += " spaced";
  if (goesBack) classes += " goes-back";
  if (goesOn) classes += " goes-on";
  if (isLit) classes += " lit";
  const size = `margin-left:${gap + AIR / 2}px;width:${width - AIR}px;${isAdded ? `height:${box.height - AIR}px;` : ""}`;

  if (index === undefined) {
    const letter = lettersOf(context, tile);
    const hueOf = look === "letter" ? palette.ofLetter : undefined;
    return (
      <span
        key={`at ${start}`}
        class={classes}
        style={hueOf ? `${size}background:${tint(hueOf(letter))}` : size}
        aria-hidden="true"
      >
        {letter}
      </span>
    );
  }

  const id = idAt(lane, index);
  const isWindow = box.tiers > 1 && !isAdded;
  const text = isAdded || isShared || isWindow ? visible(tokenAt(lane, index)) : lettersOf(context, tile);
  const isTight = widthOfId(id) > width - 3;
  const fits = isAdded ? width >= NARROW : !isTight || (!goesBack && !goesOn && widthOfId(id) <= width + 7);
  const isCurrent = isLit && active.token?.slot === lane.slot;
  return (
    <span
      key={geometry.end > layout.editedAt ? index - lane.ids.length : index}
      class={classes}
      style={size + backgroundOf(context, tile, id)}
      id={goesBack ? undefined : elementId(lane.slot, index)}
      role="option"
      aria-selected={isCurrent}
      aria-label={
        isCurrent || isWindow || look !== "token" ? spokenName(tile, text, tokenAt(lane, index), id) : undefined
      }
    >
      {!isWindow && text}
      {layout.showsIds && fits && <small class={isTight ? "tight" : undefined}>{` ${id}`}</small>}
    </span>
  );
}

function drawLine(context: Context, tiles: Tile[], height: number, classes = "line"): VNode {
  function spotUnder({ target, currentTarget }: Event): Spot | undefined {
    const tile =
      tiles[Array.from((currentTarget as Element).children).findIndex((child) => child.contains(target as Node))];
    return tile && spotOf(context, tile);
  }
  return (
    <div
      class={classes}
      style={`height:${height}px`}
      onPointerMove={(event) => pointAt(spotUnder(event) ?? hover.value)}
      onPointerLeave={() => (hover.value = undefined)}
      onClick={(event) => (cursor.value = spotUnder(event))}
    >
      {tiles.map((tile, order) => {
        const before = tiles[order - 1];
        return drawTile(context, tile, tile.left - (before ? before.left + before.width : 0));
      })}
    </div>
  );
}

/** Overlapping windows are set in tiers, under a line of letters. */
export function drawLane(context: Context, tiles: Tile[]): VNode[] {
  const { tiers, tierHeight, first } = context.box;
  if (tiers === 1) return [drawLine(context, tiles, tierHeight)];
  const tierOf = ({ index, start, end }: Tile): number =>
    index === undefined || start === end ? -1 : (index - first) % tiers;
  return range(-1, tiers).map((tier) => {
    const line = tiles.filter((tile) => tierOf(tile) === tier);
    return tier < 0 ? drawLine(context, line, LETTERS_HEIGHT) : drawLine(context, line, tierHeight, "line windows");
  });
}
