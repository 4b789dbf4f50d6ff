import type { VNode } from "preact";
import { overlapping } from "../base/spans.js";
import { capitalized, grouped, placeOf, shortened, visible } from "../base/wording.js";
import { type Spot, spot } from "../state/spot.js";
import { Badge } from "../ui/controls.js";
import type { Lane } from "../worker/types.js";
import { hasNotice, idAt, isUnread, lookAt, tokenAt } from "./lane-facts.js";

const MOST_LISTED = 6;

function factsAbout(lane: Lane, at: Spot, indices: number[]): string {
  const [only] = indices.length === 1 ? indices : [];
  const look = only === undefined ? "token" : lookAt(lane, only);
  const isDropped = hasNotice(lane, "dropped", at);
  const facts = [
    only !== undefined && `index ${grouped(only)}`,
    look !== "token" && look,
    isDropped && (indices.length === 0 ? "dropped" : "partly dropped"),
    isUnread(lane, at) && "beyond the context",
  ];
  return facts.filter(Boolean).join(", ");
}

function describe(lane: Lane, at: Spot): VNode {
  const others = at.start < at.end ? overlapping(lane.offsets, at, MOST_LISTED + 1) : [];
  const indices = at.token?.slot === lane.slot ? [at.token.index] : others;
  const [only] = indices.length === 1 ? indices : [];
  const ids = indices.map((index, order) => (order < MOST_LISTED ? idAt(lane, index) : "…"));
  return (
    <div class="reading">
      <span>
        <Badge slot={lane.slot} /> {only !== undefined && <code>{shortened(visible(tokenAt(lane, only)), 16)}</code>}{" "}
        {["no token", "id"][indices.length] ?? "ids"} <strong>{ids.join(" ")}</strong>
      </span>
      <span class="muted">{factsAbout(lane, at, indices)}</span>
    </div>
  );
}

/** What each tokenizer makes of the spot. */
export function Detail({ lanes, text }: { lanes: Lane[]; text: string }): VNode {
  const at = spot.value;
  return (
    <div class={at ? "detail" : "detail idle"} role="group" aria-label="Details" style={`--lanes:${lanes.length}`}>
      {at ? (
        <>
          <div class="reading">
            <span>{capitalized(placeOf(at))}</span>
            <span class="muted">
              {at.start < at.end
                ? shortened(visible(text.slice(at.start, Math.min(at.end, at.start + 21))), 20)
                : "added by the tokenizer"}
            </span>
          </div>
          {lanes.map((lane) => describe(lane, at))}
        </>
      ) : (
        <span class="muted">Point at a token for its id and position, or click one and use the arrow keys.</span>
      )}
    </div>
  );
}
