import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { range } from "../base/spans.js";
import { grouped } from "../base/wording.js";
import { spotWithin } from "../state/spot.js";
import { Badge } from "../ui/controls.js";
import type { Palette } from "./colours.js";
import { type Context, drawLane } from "./draw-lane.js";
import { unreadSpan } from "./lane-facts.js";
import type { Layout } from "./layout.js";
import { placeRow, type RowGeometry } from "./tiles.js";

interface Props {
  layout: Layout;
  palette: Palette;
  row: number;
}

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
  const active = useMemo(() => spotWithin(geometry), [geometry]).value;
  return (
    <>
      {ruler(geometry, layout.width)}
      {layout.boxes.map((box, order) => {
        const context = { layout, palette, geometry, box, active };
        const { slot } = box.lane;
        return (
          <div
            class="lane"
            role="group"
            aria-label={`Tokenizer ${slot + 1}`}
            style={`top:${box.top}px;height:${box.height}px;--cell:${geometry.rightOf(geometry.start) - geometry.leftOf(geometry.start)}px`}
          >
            <span aria-hidden="true">
              <Badge slot={slot} />
            </span>
            {drawLane(context, geometry.tiles[order] ?? [])}
            {contextMark(context)}
          </div>
        );
      })}
    </>
  );
}
