import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { indexFrom, range, spanAt } from "../base/spans.js";
import { grouped } from "../base/wording.js";
import { lights, pointable, spotWithin, tokenSpot, topPosition } from "../state/spot.js";
import { idAt } from "../tokens/lane-facts.js";
import type { Lane } from "../worker/types.js";

const MOST_SHOWN = 500;
/** The list waits for a pause in typing and scrolling, so that the tokens need not wait for it. */
const PAUSE_MS = 150;

/** Ids that are redrawn together. */
const STRETCH = 25;

function Stretch({ lane, start, end }: { lane: Lane; start: number; end: number }): VNode[] {
  const at = useMemo(
    () => spotWithin({ start: spanAt(lane.offsets, start).start, end: spanAt(lane.offsets, end - 1).end }),
    [lane, start, end],
  ).value;
  return range(start, end).map((index) => {
    const target = tokenSpot(lane, index);
    return (
      <>
        <span class={lights(at, target) ? "lit" : undefined} {...pointable(target)}>
          {idAt(lane, index)}
        </span>{" "}
      </>
    );
  });
}

/** Of a long input, the ids from the first position on screen. */
export function IdList({ lane }: { lane: Lane }): VNode {
  const isFromStart = lane.ids.length <= MOST_SHOWN || topPosition.value === 0;
  const wanted = isFromStart ? 0 : indexFrom(lane.offsets, topPosition.value);
  const [shown, setShown] = useState({ lane, start: wanted });
  useEffect(() => {
    const timer = setTimeout(() => setShown({ lane, start: wanted }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [lane, wanted]);

  const { length } = shown.lane.ids;
  const end = Math.min(length, shown.start + MOST_SHOWN);
  return (
    <>
      <div
        class="id-list"
        role="group"
        aria-label="List of ids"
        aria-busy={shown.lane !== lane || shown.start !== wanted}
        tabIndex={0}
      >
        {range(0, Math.ceil((end - shown.start) / STRETCH)).map((order) => {
          const start = shown.start + order * STRETCH;
          return <Stretch lane={shown.lane} start={start} end={Math.min(end, start + STRETCH)} />;
        })}
      </div>
      {end - shown.start < length && (
        <p class="muted">
          Ids {grouped(shown.start + 1)} to {grouped(end)} of {grouped(length)}. Copy and Download give them all.
        </p>
      )}
    </>
  );
}
