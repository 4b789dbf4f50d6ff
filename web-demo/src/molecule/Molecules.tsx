import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { NOT_FETCHED, reasonOf } from "../base/failure.js";
import type { Span } from "../base/spans.js";
import { lights, pointable, spot } from "../state/spot.js";
import { hasNotice } from "../tokens/lane-facts.js";
import type { OpenRecord } from "../worker/record.js";
import type { Scheme } from "../worker/scheme.js";
import type { Lane } from "../worker/types.js";
import type { Depiction } from "./depict.js";
import "./molecule.css";

/** Laying out rings takes a while, so it waits for a pause in typing. */
const PAUSE_MS = 80;
const ZOOM = 1.35;

type Drawing = { roles: Depiction[][]; isReaction: boolean } | { failure: string };

async function draw(scheme: Scheme): Promise<Drawing> {
  if ("failure" in scheme) return scheme;
  const { molecules, isReaction } = scheme;
  try {
    const { depict } = await import("./depict.js").catch(() => {
      throw new Error(NOT_FETCHED);
    });
    return { isReaction, roles: [0, 1, 2].map((role) => molecules.filter((each) => each.role === role).map(depict)) };
  } catch (error) {
    return { failure: reasonOf(error) };
  }
}

function Molecule({ depiction, lanes, zoom }: { depiction: Depiction; lanes: Lane[]; zoom: number }): VNode {
  const { picture, viewBox, width, height, atoms } = depiction;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(picture), [picture]);
  const isLost = (atom: Span): boolean =>
    lanes.some((lane) => hasNotice(lane, "dropped", atom) || hasNotice(lane, "unknown", atom));
  return (
    <div class="molecule" style={`width:${Math.min(zoom, 260 / height) * width}px;aspect-ratio:${width / height}`}>
      <svg viewBox={viewBox}>
        {atoms.map(({ x, y, element, ...atom }) => (
          <circle
            class={`atom${isLost(atom) ? " lost" : ""}${lights(spot.value, atom) ? " lit" : ""}`}
            cx={x}
            cy={y}
            r={12}
            data-element={element}
            {...pointable(atom)}
          />
        ))}
      </svg>
      <div ref={holder} class="picture" />
    </div>
  );
}

function Figure({ drawing, lanes }: { drawing: Drawing; lanes: Lane[] }): VNode {
  if ("failure" in drawing) return <p class="muted">Not drawn: {drawing.failure}.</p>;
  const { roles, isReaction } = drawing;
  const side = (role: number, zoom: number): VNode[] =>
    (roles[role] ?? []).map((depiction, order) => (
      <>
        {isReaction && role !== 1 && order > 0 && <span class="plus">+</span>}
        <Molecule depiction={depiction} lanes={lanes} zoom={zoom} />
      </>
    ));
  return (
    <div class="figure" role="img" aria-label={isReaction ? "Drawing of the reaction" : "Drawing of the molecule"}>
      <div class="side">{side(0, isReaction ? 1.05 : ZOOM)}</div>
      {isReaction && <div class="arrow">{side(1, 0.8)}</div>}
      {isReaction && <div class="side">{side(2, 1.05)}</div>}
    </div>
  );
}

/** Draws the molecules of a text, with their atoms linked to their tokens. */
export function Molecules({ text, schemes, lanes }: { text: string } & Pick<OpenRecord, "schemes" | "lanes">): VNode {
  const [drawn, setDrawn] = useState<{ text: string; drawings: Drawing[] }>({ text: "", drawings: [] });
  useEffect(() => {
    let isCurrent = true;
    const redraw = async (): Promise<void> => {
      const drawings = await Promise.all(schemes.map(draw));
      if (isCurrent) setDrawn({ text, drawings });
    };
    const timer = setTimeout(() => void redraw(), drawn.text === "" ? 0 : PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text, schemes.length]);
  return (
    <div class="molecules" aria-busy={drawn.text !== text}>
      {drawn.drawings.map((drawing) => (
        <Figure drawing={drawing} lanes={drawn.text === text ? lanes : []} />
      ))}
    </div>
  );
}
