import type { VNode } from "preact";
import "./chart.css";

/** A level line across a chart, with its value to the left. */
export const Guide = ({ y, left, right, label }: Record<"y" | "left" | "right", number> & { label: string }): VNode => (
  <>
    <path class="guide" d={`M${left} ${y}H${right}`} />
    <text x={left - 6} y={y + 4} text-anchor="end">
      {label}
    </text>
  </>
);
