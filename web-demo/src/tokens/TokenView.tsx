import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { range } from "../base/spans.js";
import { showsIds } from "../state/preferences.js";
import type { Reading } from "../state/reading.js";
import { cursor, hover, moveCursor, topPosition } from "../state/spot.js";
import { colouring } from "../state/workspace.js";
import { useSize, useVirtualRows } from "../ui/virtual-rows.js";
import { paletteFor } from "./colours.js";
import { Detail } from "./Detail.js";
import { elementId } from "./draw-lane.js";
import { moved, spotNear } from "./keyboard.js";
import { layOut } from "./layout.js";
import { Legend } from "./Legend.js";
import { Overview } from "./Overview.js";
import { Row } from "./Row.js";
import "./tokens.css";
import "./detail.css";
import "./overview.css";

export function TokenView({ reading, text }: { reading: Reading; text: string }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { width } = useSize(scroller);
  const layout = useMemo(() => layOut(reading, text, width, showsIds.value), [reading, width, showsIds.value]);
  const palette = useMemo(() => paletteFor(reading.tab, colouring.value, text), [reading, colouring.value]);
  const view = useVirtualRows(scroller, layout.rows, layout.rowHeight);
  const shown = { start: layout.startOf(Math.floor(view.top)), end: layout.startOf(Math.ceil(view.bottom)) };
  const at = cursor.value;

  useLayoutEffect(() => void (topPosition.value = 0), []);
  // The same position stays on top when the rows are cut anew.
  useLayoutEffect(() => void (width > 0 && view.scrollTo(layout.rowAt(topPosition.peek()))), [width, showsIds.value]);
  useLayoutEffect(() => void (at && width > 0 && view.reveal(layout.rowAt(at.start))), [at, width > 0]);
  useLayoutEffect(() => void (width > 0 && (topPosition.value = shown.start)), [shown.start]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") cursor.value = undefined;
    const from = cursor.value ?? { start: shown.start, end: shown.start };
    const next = !event.altKey && !event.metaKey && moved(event.key, from, layout, view.bottom - view.top);
    if (!next) return;
    event.preventDefault();
    moveCursor(next);
    // In a low window the rows reach past its edge.
    const { slot = 0, index = 0 } = next.token ?? {};
    requestAnimationFrame(() => document.getElementById(elementId(slot, index))?.scrollIntoView({ block: "nearest" }));
  }

  function onFocus(): void {
    const [lane] = reading.lanes;
    if (lane && !cursor.value?.token && scroller.current?.matches(":focus-visible"))
      moveCursor(spotNear(lane, cursor.value?.start ?? layout.startOf(Math.ceil(view.top))));
  }

  const isAtDrawn = at && layout.rowAt(at.start) >= view.start && layout.rowAt(at.start) < view.end;
  return (
    <div class="token-view">
      {view.bottom - view.top < layout.rows - 0.5 && width > 0 && (
        <Overview
          lanes={reading.lanes}
          length={text.length}
          shown={shown}
          onMove={(position) => view.scrollTo(layout.rowAt(position) - Math.floor((view.bottom - view.top) / 2))}
        />
      )}
      <div
        ref={scroller}
        class="tokens"
        role="listbox"
        aria-label="Tokens"
        aria-activedescendant={isAtDrawn && at.token ? elementId(at.token.slot, at.token.index) : undefined}
        tabIndex={0}
        {...view.handlers}
        onPointerLeave={() => (hover.value = undefined)}
        onKeyDown={onKeyDown}
        onFocus={onFocus}
      >
        <div class="rows" style={`height:${view.height}px`}>
          {width > 0 &&
            range(view.start, view.end).map((row) => (
              <div key={row} class="row" style={`top:${view.offsetOf(row)}px;height:${layout.rowHeight}px`}>
                <Row layout={layout} palette={palette} row={row} />
              </div>
            ))}
        </div>
      </div>
      <Detail lanes={reading.lanes} text={text} />
      <Legend palette={palette} />
    </div>
  );
}
