// The element of one token, or of input that has none.
import type { VNode } from "preact";
import { range, type Span } from "../spans.js";
import { lights, pointable, type Spot, tokenSpot } from "../state/spot.js";
import { placeOf, shortened, visible } from "../wording.js";
import { type Palette, tint } from "./colours.js";
import { idAt, isUnread, tokenAt } from "./lane-facts.js";
import { type LaneBox, type Layout, LETTERS_HEIGHT, widthOfId } from "./layout.js";
import type { Piece, RowGeometry } from "./pieces.js";

export interface Context {
  layout: Layout;
  palette: Palette;
  geometry: RowGeometry;
  box: LaneBox;
}

/** Under this width, the name of an added token is set sideways. */
const NARROW = 30;

export const elementId = (slot: number, index: number): string => `token-${slot}-${index}`;

/** With a pixel of air on each side. */
const frame = (left: number, width: number, top: number, height: number): string =>
  `left:${left + 1}px;width:${width - 2}px;top:${top + 1}px;height:${height - 2}px;`;

const lettersOf = ({ layout, geometry }: Context, { start, end }: Span): string =>
  visible(layout.text.slice(Math.max(start, geometry.start), Math.min(end, geometry.end)));

/** A band of colour behind each letter. */
function bands(letters: string, hueOf: NonNullable<Palette["ofLetter"]>, isFaint: boolean): string {
  const stops = letters
    .split("")
    .map((letter, order) => `${tint(hueOf(letter), isFaint)} 0 ${(100 * (order + 1)) / letters.length}%`);
  return `linear-gradient(90deg,${stops.join()})`;
}

function backgroundOf(context: Context, piece: Piece, id: number): string {
  const { layout, palette, box } = context;
  if (piece.look !== "token" && piece.look !== "replaced") return "";
  const isFaint = isUnread(box.lane, piece);
  const hueOf = layout.isGrid && box.tiers === 1 && piece.end - piece.start > 1 ? palette.ofLetter : undefined;
  return `background:${hueOf ? bands(lettersOf(context, piece), hueOf, isFaint) : tint(palette.ofToken(id, piece), isFaint)}`;
}

export function drawPiece(context: Context, piece: Piece, active: Spot | undefined): VNode {
  const { layout, geometry, box } = context;
  const { lane, tiers, tierHeight } = box;
  const { index, look, start, end, left, width, isShared } = piece;
  const [goesBack, goesOn] = [start < geometry.start, end > geometry.end];
  const isAdded = start === end;
  const isWindow = tiers > 1 && index !== undefined && !isAdded;
  const target = index === undefined ? { start, end } : tokenSpot(lane, index);
  const classes = [
    `piece ${look}`,
    isAdded && (width < NARROW ? "added sideways" : "added"),
    isWindow && "window",
    isShared ? "shared" : layout.isGrid && end - start > 1 && "spaced",
    goesBack && "goes-back",
    goesOn && "goes-on",
    lights(active, target) && "lit",
  ];
  const top = isWindow ? LETTERS_HEIGHT + ((index - box.first) % tiers) * tierHeight : 0;
  const place = frame(left, width, top, isWindow ? tierHeight : isAdded || tiers === 1 ? box.height : LETTERS_HEIGHT);
  const common = { class: classes.filter(Boolean).join(" "), ...pointable(target) };
  if (index === undefined) {
    return (
      <span {...common} style={place} aria-hidden="true">
        {tiers === 1 && lettersOf(context, piece)}
      </span>
    );
  }

  const [id, token] = [idAt(lane, index), tokenAt(lane, index)];
  const standsAlone = isAdded || isShared || isWindow;
  const text = standsAlone ? visible(token) : lettersOf(context, piece);
  // The name starts with what is written, for those who speak to their browser.
  const name = [
    `${text} ${id}`,
    text !== token && `token ${shortened(token, 40)}`,
    placeOf(piece),
    look !== "token" && look,
  ];
  const isTight = widthOfId(id) > width - 3;
  const fits = isAdded ? width >= NARROW : !isTight || (!goesBack && !goesOn && widthOfId(id) <= width + 7);
  return (
    <span
      {...common}
      style={place + backgroundOf(context, piece, id)}
      id={goesBack ? undefined : elementId(lane.slot, index)}
      role="option"
      aria-selected={active?.token?.slot === lane.slot && active.token.index === index}
      aria-label={name.filter(Boolean).join(", ")}
    >
      {!isWindow && text}
      {layout.showsIds && fits && <small class={isTight ? "tight" : undefined}>{` ${id}`}</small>}
    </span>
  );
}

/** Over overlapping windows, the letters have a line of their own. */
export function drawLetters(context: Context): VNode[] {
  const { palette, geometry } = context;
  return range(geometry.start, geometry.end).map((start) => {
    const letter = lettersOf(context, { start, end: start + 1 });
    const left = geometry.leftOf(start);
    const background = palette.ofLetter ? `background:${tint(palette.ofLetter(letter))}` : "";
    return (
      <span
        class="piece letter"
        style={frame(left, geometry.rightOf(start) - left, 0, LETTERS_HEIGHT) + background}
        aria-hidden="true"
      >
        {letter}
      </span>
    );
  });
}
