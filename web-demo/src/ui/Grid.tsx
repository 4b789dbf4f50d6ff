import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp, range, type Span } from "../base/spans.js";
import { ROW_STEPS, useVirtualRows } from "./virtual-rows.js";
import "./grid.css";

const ROW_HEIGHT = 28;

export interface GridRow {
  cells: ComponentChildren[];
  props: object;
}

interface Props {
  label: string;
  /** A number, a name, and figures. With `hasNote`, the last is prose that a narrow screen leaves out. */
  headers: ComponentChildren[];
  hasNote?: boolean;
  count: number;
  row: (index: number) => GridRow;
  /** It starts at the row that the keys move from, which is kept in view. */
  active: Span | undefined;
  onMove: (row: Span) => void;
  onScroll?: (top: number) => void;
}

/** A table of genes, of any length. */
export function Grid({ label, headers, hasNote = false, count, row, active, onMove, onScroll }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualRows(scroller, count, ROW_HEIGHT);
  const at = active?.start;
  useLayoutEffect(() => void (at !== undefined && rows.reveal(at)), [active, rows.bottom > rows.top]);
  useLayoutEffect(() => onScroll?.(Math.floor(rows.top)), [Math.floor(rows.top)]);
  const classOf = (column: number): string | undefined =>
    column === 1 ? "gene" : hasNote && column === headers.length - 1 ? "note" : undefined;

  function onKeyDown(event: KeyboardEvent): void {
    const step = ROW_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const start = clamp((at ?? Math.ceil(rows.top) - 1) + step, 0, count - 1);
    onMove({ start, end: start + 1 });
  }

  function draw(index: number): VNode {
    const { cells, props } = row(index);
    const style = `top:${rows.offsetOf(index)}px;height:${ROW_HEIGHT}px`;
    return (
      <div key={index} id={`row-${index}`} role="row" aria-rowindex={index + 2} style={style} {...props}>
        {cells.map((cell, column) => (
          <span role="gridcell" class={classOf(column)}>
            {cell}
          </span>
        ))}
      </div>
    );
  }

  return (
    <div
      class="genes"
      role="grid"
      aria-label={label}
      aria-rowcount={count + 1}
      style={`--figures:${headers.length - (hasNote ? 3 : 2)}`}
      aria-activedescendant={at !== undefined && at >= rows.start && at < rows.end ? `row-${at}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" class="head">
        <div role="row" aria-rowindex={1}>
          {headers.map((header, column) => (
            <span role="columnheader" class={classOf(column)}>
              {header}
            </span>
          ))}
        </div>
      </div>
      <div ref={scroller} role="rowgroup" class="body" tabIndex={0} {...rows.handlers}>
        <div class="rows" style={`height:${rows.height}px`}>
          {range(rows.start, rows.end).map(draw)}
        </div>
      </div>
    </div>
  );
}
