import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { range } from "../base/spans.js";
import { grouped } from "../base/wording.js";
import { Guide } from "../ui/Guide.js";
import { useSize } from "../ui/virtual-rows.js";

const HEIGHT = 200;
const [TOP, FLOOR, LEFT, RIGHT] = [14, 176, 34, 22];

export interface Point {
  vocabSize: number;
  lettersPerToken: number;
}

/** Letters per token against the size of the vocabulary, which doubles at each step of the axis. */
export function Curve({ points, fullSize }: { points: Point[]; fullSize: number }): VNode {
  const figure = useRef<HTMLElement>(null);
  const { width } = useSize(figure);
  const last = points.at(-1);
  const [low, high] = [3, Math.max(4, Math.ceil(Math.log2(fullSize)))];
  const top = Math.max(2, Math.ceil(last?.lettersPerToken ?? 0));
  const x = (size: number): number =>
    LEFT + (Math.max(0, Math.log2(size) - low) / (high - low)) * Math.max(0, width - LEFT - RIGHT);
  const y = (letters: number): number => FLOOR - (letters / top) * (FLOOR - TOP);
  const steps = range(low, high + 1).filter((step) => width > 560 || (high - step) % 2 === 0);
  return (
    <figure ref={figure} class="histogram curve">
      <svg height={HEIGHT} role="img" aria-label="Letters per token as the vocabulary grows">
        {[0, top / 2, top].map((letters) => (
          <Guide y={y(letters)} left={LEFT} right={width} label={String(letters)} />
        ))}
        {steps.map((step) => (
          <text x={x(2 ** step)} y={FLOOR + 17} text-anchor="middle">
            {grouped(2 ** step)}
          </text>
        ))}
        <polyline points={points.map((point) => `${x(point.vocabSize)},${y(point.lettersPerToken)}`).join(" ")} />
        {last && <circle cx={x(last.vocabSize)} cy={y(last.lettersPerToken)} r={4} />}
      </svg>
      <figcaption class="muted">Letters per token, by the size of the vocabulary</figcaption>
    </figure>
  );
}
