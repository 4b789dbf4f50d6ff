import type { VNode } from "preact";
import { grouped } from "../base/wording.js";
import { Figure } from "../ui/controls.js";
import type { Lane } from "../worker/types.js";
import { perToken, perTokenLabel, shareOfContext } from "./measures.js";

export function Figures({ lane, length, unit }: { lane: Lane; length: number; unit: string }): VNode {
  const { maxLength } = lane;
  const tokens = lane.ids.length;
  const hasLimit = maxLength < Infinity;
  return (
    <>
      <dl class="figures">
        <Figure name="tokens">{grouped(tokens)}</Figure>
        <Figure name={perTokenLabel(unit)}>{perToken(length, tokens)}</Figure>
        <Figure
          name={hasLimit ? `of context (${grouped(maxLength)})` : "context not stated"}
          isOver={tokens > maxLength}
        >
          {hasLimit ? shareOfContext(tokens, maxLength) : "–"}
        </Figure>
      </dl>
      {hasLimit && (
        <div class={tokens > maxLength ? "meter over" : "meter"}>
          <span style={`width:${Math.min(100, (100 * tokens) / maxLength)}%`} />
        </div>
      )}
    </>
  );
}
