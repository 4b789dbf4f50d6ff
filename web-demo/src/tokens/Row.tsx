import { computed } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { range, type Span } from "../spans.js";
import { lights, pointable, spot, type Spot, tokenSpot } from "../state/spot.js";
import { Badge } from "../ui/controls.js";
import { grouped, placeOf, shortened, visible } from "../wording.js";
import { type Palette, tint } from "./colours.js";
import { idAt, isUnread, tokenAt, unreadSpan } from "./lane-facts.js";
import { type LaneBox, type Layout, LETTERS_HEIGHT, widthOfId } from "./layout.js";
import { type Piece, placeRow, type RowGeometry } from "./pieces.js";

interface Props {
  layout: Layout;
  palette: Palette;
  row: number;
}

interface Context extends Omit<Props, "row"> {
  geometry: RowGeometry;
  box: LaneBox;
}

export const elementId = (slot: number, index: number): string => `token-${slot}-${index}`;

function ruler({ start, end, leftOf, rightOf }: RowGeometry, width: number): VNode {
  const roomFor = (position: number): number => 7 * grouped(position + 1).length + 8;
  let free = 0;
  const ticks = range(start, end).flatMap((position) => {
    const left = (leftOf(position) + rightOf(position)) / 2;
    if (position !== start && (position + 1) % 10 !== 0) return [];
    const half = roomFor(position) / 2;
    const fits = position === start || (left - half >= free && left + half - 8 <= width);
    if (fits) free = left + half;
    return <span style={`left:${left}px`}>{fits && grouped(position + 1)}</span>;
  });
  return (
    <div class="ruler" aria-hidden="true">
      {ticks}
    </div>
  );
}

function letters({ layout, palette, geometry }: Context, span: Span, isTinted: boolean): ComponentChildren {
  const text = visible(layout.text.slice(Math.max(span.start, geometry.start), Math.min(span.end, geometry.end)));
  if (!layout.isGrid || span.end - span.start === 1) return text;
  const hueOf = isTinted ? palette.ofLetter : undefined;
  return Array.from(text, (letter) =>
    hueOf ? (
      <i class="tinted" style={tint(hueOf(letter))}>
        {letter}
      </i>
    ) : (
      <i>{letter}</i>
    ),
  );
}

function piece(context: Context, shape: Piece, active: Spot | undefined): VNode {
  const { layout, palette, geometry, box } = context;
  const { lane, tiers, tierHeight } = box;
  const { index, look, start, end, left, width } = shape;
  const isAdded = start === end;
  const isWindow = tiers > 1 && index !== undefined && !isAdded;
  const target = index === undefined ? { start, end } : tokenSpot(lane, index);
  const classes = [
    `piece ${look}`,
    isAdded && (width < 30 ? "added sideways" : "added"),
    isWindow && "window",
    shape.isShared && "shared",
    start < geometry.start && "goes-back",
    end > geometry.end && "goes-on",
    isUnread(lane, shape) && "unread",
    lights(active, target) && "lit",
  ];
  const top = isWindow ? LETTERS_HEIGHT + (index % tiers) * tierHeight : 0;
  const height = isWindow || tiers === 1 ? tierHeight : isAdded ? box.height : LETTERS_HEIGHT;
  const style = `left:${left}px;width:${width}px;top:${top}px;height:${height}px;`;
  const common = { class: classes.filter(Boolean).join(" "), ...pointable(target) };
  if (index === undefined) {
    return (
      <span {...common} style={style} aria-hidden="true">
        <b>{tiers === 1 && letters(context, shape, false)}</b>
      </span>
    );
  }

  const [id, token] = [idAt(lane, index), tokenAt(lane, index)];
  const isTinted = look === "token" || look === "replaced";
  const showsId = layout.showsIds && (isAdded ? width >= 30 : widthOfId(id) <= width + 7);
  return (
    <span
      {...common}
      class={isTinted ? `${common.class} tinted` : common.class}
      style={isTinted ? style + tint(palette.ofToken(id, shape)) : style}
      id={start < geometry.start ? undefined : elementId(lane.slot, index)}
      role="option"
      aria-selected={active?.token?.slot === lane.slot && active.token.index === index}
      aria-label={`${shortened(token, 40)}, id ${id}, ${placeOf(shape)}${look === "token" ? "" : `, ${look}`}`}
    >
      {!isWindow && <b>{isAdded || shape.isShared ? visible(token) : letters(context, shape, isTinted)}</b>}
      {showsId && <small class={widthOfId(id) > width - 2 ? "tight" : undefined}>{id}</small>}
    </span>
  );
}

/** Over overlapping windows, the letters have a line of their own. */
function letterLine({ layout, palette, geometry }: Context): VNode[] {
  return range(geometry.start, geometry.end).map((position) => {
    const letter = visible(layout.text.charAt(position));
    const left = geometry.leftOf(position);
    const style = `left:${left}px;width:${geometry.rightOf(position) - left}px;${tint(palette.ofLetter?.(letter))}`;
    return (
      <span class={palette.ofLetter ? "letter tinted" : "letter"} style={style} aria-hidden="true">
        {letter}
      </span>
    );
  });
}

function contextMark({ layout, geometry, box }: Context): VNode | undefined {
  const unread = unreadSpan(box.lane);
  if (!unread) return undefined;
  const stops = unread.start > 0;
  const position = stops ? unread.start : unread.end;
  if (position <= geometry.start || position > geometry.end) return undefined;
  const left = geometry.rightOf(position - 1);
  return (
    <span
      class={left > layout.width / 2 ? "context-mark flipped" : "context-mark"}
      style={`left:${left}px`}
      aria-hidden="true"
    >
      <span>Model {stops ? "stops" : "starts"} reading</span>
    </span>
  );
}

export function Row({ layout, palette, row }: Props): VNode {
  const geometry = useMemo(() => placeRow(layout, row), [layout, row]);
  // Pointing redraws only the rows that it touches.
  const active = useMemo(
    () =>
      computed(() =>
        spot.value && spot.value.start <= geometry.end && spot.value.end >= geometry.start ? spot.value : undefined,
      ),
    [geometry],
  ).value;
  return (
    <>
      {ruler(geometry, layout.width)}
      {layout.boxes.map((box, order) => {
        const context = { layout, palette, geometry, box };
        const { slot } = box.lane;
        return (
          <div
            class="lane"
            role="group"
            aria-label={`Tokenizer ${slot + 1}`}
            style={`top:${box.top}px;height:${box.height}px`}
          >
            <span aria-hidden="true">
              <Badge slot={slot} />
            </span>
            {box.tiers > 1 && letterLine(context)}
            {geometry.pieces[order]?.map((shape) => piece(context, shape, active))}
            {contextMark(context)}
          </div>
        );
      })}
    </>
  );
}
