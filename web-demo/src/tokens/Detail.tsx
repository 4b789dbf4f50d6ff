import type { VNode } from "preact";
import { overlapping } from "../spans.js";
import { spot, type Spot } from "../state/spot.js";
import { Badge } from "../ui/controls.js";
import { capitalized, grouped, placeOf, shortened, visible } from "../wording.js";
import type { Lane } from "../worker/types.js";
import { hasTrouble, idAt, isUnread, lookAt, tokenAt } from "./lane-facts.js";

const MOST_LISTED = 8;

function describe(lane: Lane, at: Spot): VNode | undefined {
  const indices = at.token?.slot === lane.slot ? [at.token.index] : overlapping(lane.offsets, at, MOST_LISTED + 1);
  const [first, second] = indices;
  if (at.start === at.end && at.token?.slot !== lane.slot) return undefined;
  const look = first === undefined || second !== undefined ? "token" : lookAt(lane, first);
  const remarks = [
    first !== undefined && second === undefined && `index ${grouped(first)}`,
    look !== "token" && look,
    hasTrouble(lane, "dropped", at)
      ? first === undefined
        ? "dropped"
        : "partly dropped"
      : first === undefined && "no token",
    isUnread(lane, at) && "beyond the context",
  ];
  const ids = indices.slice(0, MOST_LISTED).map((index) => idAt(lane, index));
  return (
    <span class="reading">
      <Badge slot={lane.slot} />
      {first !== undefined && second === undefined && <code>{shortened(visible(tokenAt(lane, first)), 24)}</code>}
      {first !== undefined && (
        <span>
          {second === undefined ? "id" : "ids"} <strong>{ids.join(" ")}</strong>
          {indices.length > MOST_LISTED && " …"}
        </span>
      )}
      <span class="muted">{remarks.filter(Boolean).join(", ")}</span>
    </span>
  );
}

/** What each tokenizer makes of the spot. */
export function Detail({ lanes, text }: { lanes: Lane[]; text: string }): VNode {
  const at = spot.value;
  return (
    <div class="detail" role="group" aria-label="Token under the pointer">
      {at ? (
        <>
          <span class="reading">
            {at.start < at.end && (
              <code>{shortened(visible(text.slice(at.start, Math.min(at.end, at.start + 25))), 24)}</code>
            )}
            {capitalized(placeOf(at))}
          </span>
          {lanes.map((lane) => describe(lane, at))}
        </>
      ) : (
        <span class="muted">Point at a token for its id and position, or click one and use the arrow keys.</span>
      )}
    </div>
  );
}
