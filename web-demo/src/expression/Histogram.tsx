import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { indexFrom, range } from "../base/spans.js";
import { counted, grouped, rounded } from "../base/wording.js";
import { titleOf } from "../catalog/tokenizers.js";
import { spot } from "../state/spot.js";
import { idAt } from "../tokens/lane-facts.js";
import { Badge } from "../ui/controls.js";
import { Guide } from "../ui/Guide.js";
import { useSize } from "../ui/virtual-rows.js";
import type { Lane } from "../worker/types.js";
import { binHue, describeBin, edgeOf, pointedBin } from "./bins.js";

const HEIGHT = 170;
const [TOP, BOTTOM, LEFT] = [16, 24, 42];
/** The bar of the values that have no bin stands apart. */
const OVERFLOW_WIDTH = 64;
const MOST_BARS = 1024;

function countIds({ ids, offsets }: Lane, bins: number): Uint32Array {
  const counts = new Uint32Array(bins + 1);
  for (let index = indexFrom(offsets, 0); index < ids.length; index++) {
    const id = ids[index] ?? 0;
    counts[id] = (counts[id] ?? 0) + 1;
  }
  return counts;
}

/** Id i holds the values between edges i − 1 and i. Id 0 holds zero, and what lies under the first edge. */
export function Histogram({ lane }: { lane: Lane }): VNode {
  const figure = useRef<HTMLElement>(null);
  const { width } = useSize(figure);
  const bins = lane.binEdges?.length ?? 0;
  const counts = useMemo(() => countIds(lane, bins), [lane]);
  const tallest = counts.reduce((most, count) => Math.max(most, count), 1);
  const step = Math.max(0, width - LEFT - OVERFLOW_WIDTH) / bins;
  const floor = HEIGHT - BOTTOM;

  const pointed = pointedBin.value?.slot === lane.slot ? pointedBin.value.id : undefined;
  const active = pointed ?? (spot.value && idAt(lane, indexFrom(lane.offsets, spot.value.start)));

  function bar(id: number, left: number, size: number): VNode {
    const count = counts[id] ?? 0;
    const height = count === 0 ? 0 : Math.max(2, (count / tallest) * (floor - TOP));
    return (
      <g
        class={`bin${id === bins ? " overflow" : ""}${id === active ? " lit" : ""}`}
        data-count={count}
        onPointerEnter={() => (pointedBin.value = { slot: lane.slot, id })}
        onPointerLeave={() => (pointedBin.value = undefined)}
      >
        <rect class="reach" x={left} y={TOP} width={size} height={floor - TOP} />
        <rect
          class="bar"
          x={left + size * 0.08}
          y={floor - height}
          width={size * 0.84}
          height={height}
          style={`--hue:${binHue(id, bins)}`}
        />
      </g>
    );
  }

  const labelEvery = Math.ceil(64 / Math.max(step, 0.01));
  const edgeX = (edge: number): number => LEFT + (edge + 1) * step;
  const labelled = range(0, Math.min(bins, MOST_BARS)).filter(
    (edge) => edge === bins - 1 || (edge % labelEvery === 0 && edge <= bins - 1 - 0.8 * labelEvery),
  );
  const lost = counts[bins] ?? 0;
  return (
    <figure ref={figure} class="histogram">
      <figcaption>
        <span>
          <Badge slot={lane.slot} /> {titleOf(lane.choice)}
        </span>
        <span class="muted">
          {active === undefined
            ? `Values in each of ${grouped(bins)} bins, with edges ${lane.options.unit ? "in TPM" : "as given"}`
            : `Id ${active}, ${describeBin(lane, active)}: ${counted(counts[active] ?? 0, "value")}`}
        </span>
      </figcaption>
      {bins > MOST_BARS ? (
        <p class="muted">There are too many bins to draw.</p>
      ) : (
        <svg
          height={HEIGHT}
          role="img"
          aria-label={`Histogram of the values in ${bins} bins; ${grouped(lost)} have no bin`}
        >
          <Guide y={TOP} left={LEFT} right={width} label={grouped(tallest)} />
          <Guide y={floor} left={LEFT} right={width} label="0" />
          <path
            class="edges"
            d={range(0, bins)
              .map((edge) => `M${edgeX(edge)} ${floor}v${labelled.includes(edge) ? 7 : 3}`)
              .join("")}
          />
          {range(0, bins).map((id) => bar(id, LEFT + id * step, step))}
          {bar(bins, width - 30, 24)}
          {labelled.map((edge) => (
            <text x={edgeX(edge)} y={floor + 19} text-anchor="middle">
              {rounded(Number(edgeOf(lane, edge).toPrecision(3)))}
            </text>
          ))}
          <text class={lost > 0 ? "lost" : undefined} x={width} y={floor + 19} text-anchor="end">
            {lane.vocabulary.get(bins) ?? "<pad>"}
          </text>
        </svg>
      )}
    </figure>
  );
}
