import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { indexFrom } from "../base/spans.js";
import { grouped } from "../base/wording.js";
import { cursor, lights, moveCursor, pointable, spot, topPosition } from "../state/spot.js";
import { tint } from "../tokens/colours.js";
import { hasNotice, idAt } from "../tokens/lane-facts.js";
import { Badge } from "../ui/controls.js";
import { Grid, type GridRow } from "../ui/Grid.js";
import type { Genes, Lane } from "../worker/types.js";
import { binHue, describeBin, pointedBin } from "./bins.js";
import { otherNameOf } from "./genes.js";

interface Props {
  values: Float64Array;
  genes: Genes | undefined;
  lanes: Lane[];
}

export function GeneTable({ values, genes, lanes }: Props): VNode {
  const missing = useMemo(() => new Set(genes?.missing), [genes]);
  const [at, pointed] = [spot.value, pointedBin.value];

  function row(position: number): GridRow {
    const span = { start: position, end: position + 1 };
    const value = values[position] ?? NaN;
    const bins = lanes.map((lane) => ({ lane, id: idAt(lane, indexFrom(lane.offsets, position)) }));
    const isLit = lights(at, span) || bins.some(({ lane, id }) => pointed?.slot === lane.slot && pointed.id === id);
    const cells = [
      <span class="muted">{grouped(position + 1)}</span>,
      <>
        {genes?.names[position]}
        <span class="muted"> {genes && otherNameOf(genes, position)}</span>
      </>,
      missing.has(position) || Number.isNaN(value) ? <span class="error">missing</span> : Number(value.toPrecision(6)),
      ...bins.map(({ lane, id }) =>
        hasNotice(lane, "out-of-range", span) ? (
          <span class="bin-id unknown">
            {id}
            <span class="unseen"> (out of range)</span>
          </span>
        ) : (
          <span class="bin-id" style={{ background: tint(binHue(id, lane.binEdges?.length ?? 1)) }}>
            {id}
          </span>
        ),
      ),
      <span class="muted">{bins[0] && describeBin(bins[0].lane, bins[0].id)}</span>,
    ];
    return { cells, props: { class: isLit ? "lit" : undefined, ...pointable(span) } };
  }

  const headerOf = (title: string, slot = 0): VNode => (
    <>
      {title} {lanes.length > 1 && <Badge slot={slot} />}
    </>
  );
  return (
    <Grid
      label="Genes"
      headers={[
        "No.",
        "Gene",
        "Value",
        ...lanes.map(({ slot }) => headerOf("Id", slot)),
        headerOf("Bin", lanes[0]?.slot),
      ]}
      hasNote
      count={values.length}
      row={row}
      active={cursor.value}
      onMove={moveCursor}
      onScroll={(top) => (topPosition.value = top)}
    />
  );
}
