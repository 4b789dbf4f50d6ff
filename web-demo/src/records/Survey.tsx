import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { counted, grouped } from "../base/wording.js";
import { keyOf, titleOf } from "../catalog/tokenizers.js";
import { downloadAll, exporting, filter, openMatch, survey, tallies } from "../state/records.js";
import { Badge } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { binLengths } from "../ui/length-bins.js";
import { useSize } from "../ui/virtual-rows.js";
import { ALL_FLAGS, FLAG_NAMES } from "../worker/flags.js";
import type { Tally } from "../worker/types.js";

const HEIGHT = 124;
const [TOP, FLOOR, LEFT] = [16, 104, 46];

function Lengths({ tally: { tokens, maxLength }, noun }: { tally: Tally; noun: string }): VNode {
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
        <path class="guide" d={`M${LEFT} ${TOP}H${size}M${LEFT} ${FLOOR}H${size}`} />
        <text x={LEFT - 6} y={TOP + 4} text-anchor="end">
          {grouped(tallest)}
        </text>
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

function ModelSurvey({ tally, noun }: { tally: Tally; noun: string }): VNode {
  const { slot, choice, counts } = tally;
  const model = keyOf(choice);
  const isExporting = exporting.value !== undefined && "share" in exporting.value;
  return (
    <li class="per-model" aria-label={`All ${noun}s, by tokenizer ${slot + 1}`}>
      <div class="bar">
        <h3>
          <Badge slot={slot} /> {titleOf(choice)}
        </h3>
        <div class="filters">
          {ALL_FLAGS.map((flag) => {
            const count = counts[flag];
            const isOn = filter.value?.flag === flag && filter.value.model === model;
            return count === 0 && flag === "invalid" ? null : (
              <button
                type="button"
                disabled={count === 0}
                aria-pressed={isOn}
                onClick={() => openMatch(isOn ? undefined : { flag, model })}
              >
                {FLAG_NAMES[flag]} <strong>{grouped(count)}</strong>
              </button>
            );
          })}
        </div>
        <div class="actions">
          {(["ids", "notices"] as const).map((what) => (
            <button
              type="button"
              aria-disabled={isExporting}
              onClick={() => void (isExporting || downloadAll(choice, what))}
            >
              <Icon name="download" />
              All {what}
            </button>
          ))}
        </div>
      </div>
      <Lengths tally={tally} noun={noun} />
    </li>
  );
}

/** What each chosen model makes of all the records. */
export function Survey({ noun, count }: { noun: string; count: number }): VNode {
  const { isBusy, progress = 0, failure } = survey.value;
  const state = exporting.value;
  return (
    <>
      {isBusy && tallies.value.length === 0 && (
        <p class="empty">
          Checked {grouped(Math.round(progress * count))} of {counted(count, noun)}…
        </p>
      )}
      <ul class="survey">
        {tallies.value.map((tally) => (
          <ModelSurvey tally={tally} noun={noun} />
        ))}
      </ul>
      {state && "share" in state && <progress aria-label="Writing the file" value={state.share} />}
      <p class="error" role="status">
        {failure ?? (state && "outcome" in state && state.outcome)}
      </p>
    </>
  );
}
