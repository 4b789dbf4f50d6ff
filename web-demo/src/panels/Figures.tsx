import type { VNode } from "preact";
import { type Tab, TABS } from "../catalog/tabs.js";
import { grouped } from "../wording.js";
import type { Lane } from "../worker/types.js";

const PERCENT = new Intl.NumberFormat("en", { style: "percent" });

function shareOfContext(tokens: number, maxLength: number): string {
  // Rounding must not hide a limit that is just passed, or just kept.
  const percent = (100 * tokens) / maxLength;
  if (percent >= 1000) return `${grouped(Math.round(percent / 100))}×`;
  return percent < 1 ? "<1%" : PERCENT.format((percent > 100 ? Math.ceil(percent) : Math.floor(percent)) / 100);
}

export function Figures({ lane, length, name }: { lane: Lane; length: number; name: Tab }): VNode {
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
          <dt>{name === "molecule" || name === "text" ? "chars" : `${TABS[name].unit}s`} per token</dt>
          <dd>{tokens > 0 ? (length / tokens).toFixed(2) : "–"}</dd>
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
