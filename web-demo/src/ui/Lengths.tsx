import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { counted, grouped } from "../base/wording.js";
import { Guide } from "./Guide.js";
import { binLengths } from "./length-bins.js";
import { useSize } from "./virtual-rows.js";

const HEIGHT = 124;
const [TOP, FLOOR, LEFT] = [16, 104, 46];

/** A histogram of the tokens in each record, against a model's limit. */
export function Lengths({ tokens, maxLength, noun }: { tokens: Uint32Array; maxLength: number; noun: string }): VNode {
  const figure = useRef<HTMLElement>(null);
  const size = useSize(figure).width;
  const { width, counts, barsWithin, hasTail, median, longest } = useMemo(
    () => binLengths(tokens, maxLength),
    [tokens],
  );
  const tallest = Math.max(...counts);
  const step = Math.max(0, size - LEFT) / counts.length;
  const edge = (bar: number): number => Math.floor(bar * width);
  const limit = maxLength < Infinity ? `The limit is ${grouped(maxLength)}.` : "The model states no limit.";
  const limitX = LEFT + (barsWithin ?? 0) * step;
  return (
    <figure ref={figure} class="histogram">
      <svg height={HEIGHT} role="img" aria-label={`Histogram of the tokens in each ${noun}`}>
        <Guide y={TOP} left={LEFT} right={size} label={grouped(tallest)} />
        <Guide y={FLOOR} left={LEFT} right={size} label="" />
        {counts.map((count, bar) => {
          const height = count === 0 ? 0 : Math.max(2, (count / tallest) * (FLOOR - TOP));
          const end = hasTail && bar === counts.length - 1 ? longest : edge(bar + 1);
          return (
            <rect
              class={bar >= (barsWithin ?? Infinity) ? "length over" : "length"}
              x={LEFT + (bar + 0.08) * step}
              y={FLOOR - height}
              width={0.84 * step}
              height={height}
            >
              <title>{`${counted(count, noun)} of ${grouped(bar === 0 ? 0 : edge(bar) + 1)} to ${grouped(end)} tokens`}</title>
            </rect>
          );
        })}
        {barsWithin !== undefined && (
          <>
            <path class="limit" d={`M${limitX} 2V${FLOOR}`} />
            <text
              class="lost"
              x={limitX + (limitX > size / 2 ? -5 : 5)}
              y={11}
              text-anchor={limitX > size / 2 ? "end" : "start"}
            >
              limit {grouped(maxLength)}
            </text>
          </>
        )}
        <text x={LEFT} y={FLOOR + 15}>
          0
        </text>
        <text x={LEFT + (counts.length >> 1) * step} y={FLOOR + 15} text-anchor="middle">
          {grouped(edge(counts.length >> 1))}
        </text>
        <text x={size} y={FLOOR + 15} text-anchor="end">
          {grouped(edge(counts.length))}
          {hasTail && "+"} tokens
        </text>
      </svg>
      <figcaption class="muted">
        The median is {counted(median, "token")}, and the longest {grouped(longest)}. {limit}
      </figcaption>
    </figure>
  );
}
