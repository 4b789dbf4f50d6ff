import type { VNode } from "preact";
import { grouped } from "../base/wording.js";
import type { Lane } from "../worker/types.js";
import { perToken, perTokenLabel, shareOfContext } from "./measures.js";

export function Figures({ lane, length, unit }: { lane: Lane; length: number; unit: string }): VNode {
  const { maxLength } = lane;
  const tokens = lane.ids.length;
  const hasLimit = maxLength < Infinity;
  return (
    <>
      <dl class="figures">
        <div>
          <dt>tokens</dt>
          <dd>{grouped(tokens)}</dd>
        </div>
        <div>
          <dt>{perTokenLabel(unit)}</dt>
          <dd>{perToken(length, tokens)}</dd>
        </div>
        <div class={tokens > maxLength ? "over" : undefined}>
          <dt>{hasLimit ? `of context (${grouped(maxLength)})` : "context not stated"}</dt>
          <dd>{hasLimit ? shareOfContext(tokens, maxLength) : "–"}</dd>
        </div>
      </dl>
      {hasLimit && (
        <div class={tokens > maxLength ? "meter over" : "meter"}>
          <span style={`width:${Math.min(100, (100 * tokens) / maxLength)}%`} />
        </div>
      )}
    </>
  );
}
