import type { TargetedPointerEvent, VNode } from "preact";
import { clamp, type Span } from "../base/spans.js";
import { grouped, placeOf } from "../base/wording.js";
import { spot } from "../state/spot.js";
import type { Lane } from "../worker/types.js";
import { unreadSpan } from "./lane-facts.js";

interface Props {
  lanes: Lane[];
  length: number;
  shown: Span;
  /** Gets the position to put in the middle. */
  onMove: (position: number) => void;
}

const STEPS: Record<string, number> = {
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  ArrowRight: 0.01,
  ArrowUp: 0.01,
  PageDown: -0.1,
  PageUp: 0.1,
  Home: -1,
  End: 1,
};

const across = ({ start, end }: Span, length: number): string =>
  `left:${(100 * start) / length}%;width:${(100 * (end - start)) / length}%`;

function Track({ lane, length }: { lane: Lane; length: number }): VNode {
  const unread = unreadSpan(lane) ?? { start: length, end: length };
  const read = unread.start > 0 ? { start: 0, end: unread.start } : { start: unread.end, end: length };
  return (
    <div class="track">
      <span class="read" style={across(read, length)} />
      {lane.notices
        .filter(({ cause }) => cause !== "length")
        .map(({ overview }) => (
          <svg viewBox={`0 0 ${overview.length} 1`} preserveAspectRatio="none">
            <path d={Array.from(overview, (isMarked, part) => (isMarked ? `M${part} 0h1v1h-1z` : "")).join("")} />
          </svg>
        ))}
    </div>
  );
}

function SpotMark({ length }: { length: number }): VNode | null {
  return spot.value ? <span class="spot" style={across(spot.value, length)} /> : null;
}

/** The whole input in one strip: what each model reads, where its notices are, and what is on screen. */
export function Overview({ lanes, length, shown, onMove }: Props): VNode {
  const moveTo = (position: number): void => onMove(clamp(Math.round(position), 0, length - 1));

  function drag({ currentTarget, pointerId, clientX, type }: TargetedPointerEvent<HTMLElement>): void {
    if (type === "pointerdown") currentTarget.setPointerCapture(pointerId);
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    moveTo(((clientX - left) / width) * length);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const distance = Math.max(Math.abs(step) * length, shown.end - shown.start);
    moveTo((shown.start + shown.end) / 2 + Math.sign(step) * distance);
  }

  return (
    <div class="overview">
      <div
        class="strip"
        role="slider"
        tabIndex={0}
        aria-label="Overview"
        aria-valuemin={1}
        aria-valuemax={length}
        aria-valuenow={shown.start + 1}
        aria-valuetext={placeOf(shown)}
        onPointerDown={drag}
        onPointerMove={drag}
        onKeyDown={onKeyDown}
      >
        {lanes.map((lane) => (
          <Track lane={lane} length={length} />
        ))}
        <span class="shown" style={across(shown, length)} />
        <SpotMark length={length} />
      </div>
      <div class="scale" aria-hidden="true">
        <span>1</span>
        <span>
          <i class="key read" /> in context <i class="key notice" /> notice
        </span>
        <span>{grouped(length)}</span>
      </div>
    </div>
  );
}
