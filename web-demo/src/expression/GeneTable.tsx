import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp, indexFrom, range } from "../base/spans.js";
import { grouped } from "../base/wording.js";
import { cursor, lights, moveCursor, pointable, spot, topPosition } from "../state/spot.js";
import { tint } from "../tokens/colours.js";
import { hasNotice, idAt } from "../tokens/lane-facts.js";
import { Badge } from "../ui/controls.js";
import { ROW_STEPS, useVirtualRows } from "../ui/virtual-rows.js";
import type { Genes, Lane } from "../worker/types.js";
import { binHue, describeBin, pointedBin } from "./bins.js";
import { otherNameOf } from "./genes.js";

const ROW_HEIGHT = 28;

interface Props {
  values: Float64Array;
  genes: Genes | undefined;
  lanes: Lane[];
}

export function GeneTable({ values, genes, lanes }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const view = useVirtualRows(scroller, values.length, ROW_HEIGHT);
  const missing = useMemo(() => new Set(genes?.missing), [genes]);
  const at = cursor.value?.start;
  useLayoutEffect(() => void (at !== undefined && view.reveal(at)), [cursor.value]);
  useLayoutEffect(() => void (topPosition.value = Math.floor(view.top)), [Math.floor(view.top)]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = ROW_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const start = clamp((cursor.value?.start ?? Math.ceil(view.top) - 1) + step, 0, values.length - 1);
    moveCursor({ start, end: start + 1 });
  }

  function row(position: number): VNode {
    const span = { start: position, end: position + 1 };
    const value = values[position] ?? NaN;
    const cells = lanes.map((lane) => ({ lane, id: idAt(lane, indexFrom(lane.offsets, position)) }));
    const isInBin = cells.some(({ lane, id }) => pointedBin.value?.slot === lane.slot && pointedBin.value.id === id);
    return (
      <div
        key={position}
        id={`value-${position}`}
        role="row"
        aria-rowindex={position + 2}
        class={isInBin || lights(spot.value, span) ? "lit" : undefined}
        style={`top:${view.offsetOf(position)}px;height:${ROW_HEIGHT}px`}
        {...pointable(span)}
      >
        <span role="gridcell" class="muted">
          {grouped(position + 1)}
        </span>
        <span role="gridcell" class="gene">
          {genes?.names[position]}
          <span class="muted"> {genes && otherNameOf(genes, position)}</span>
        </span>
        {missing.has(position) || Number.isNaN(value) ? (
          <span role="gridcell" class="error">
            missing
          </span>
        ) : (
          <span role="gridcell">{Number(value.toPrecision(6))}</span>
        )}
        {cells.map(({ lane, id }) => (
          <span role="gridcell">
            {hasNotice(lane, "out-of-range", span) ? (
              <span class="bin-id unknown">
                {id}
                <span class="unseen"> (out of range)</span>
              </span>
            ) : (
              <span class="bin-id" style={{ background: tint(binHue(id, lane.binEdges?.length ?? 1)) }}>
                {id}
              </span>
            )}
          </span>
        ))}
        {cells.slice(0, 1).map(({ lane, id }) => (
          <span role="gridcell" class="bin-range muted">
            {describeBin(lane, id)}
          </span>
        ))}
      </div>
    );
  }

  return (
    <div
      class="genes"
      role="grid"
      aria-label="Genes"
      aria-rowcount={values.length + 1}
      style={`--lanes:${lanes.length}`}
      aria-activedescendant={at !== undefined && at >= view.start && at < view.end ? `value-${at}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" class="head">
        <div role="row" aria-rowindex={1}>
          <span role="columnheader">No.</span>
          <span role="columnheader" class="gene">
            Gene
          </span>
          <span role="columnheader">Value</span>
          {lanes.map(({ slot }) => (
            <span role="columnheader">Id {lanes.length > 1 && <Badge slot={slot} />}</span>
          ))}
          <span role="columnheader" class="bin-range">
            Bin {lanes.length > 1 && <Badge slot={lanes[0]?.slot ?? 0} />}
          </span>
        </div>
      </div>
      <div ref={scroller} role="rowgroup" class="body" tabIndex={0} {...view.handlers}>
        <div class="rows" style={`height:${view.height}px`}>
          {range(view.start, view.end).map(row)}
        </div>
      </div>
    </div>
  );
}
