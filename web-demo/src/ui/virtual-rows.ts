// Scrolls through any number of rows of one height, with only those on screen in the DOM.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../base/spans.js";

/** Browsers cap an element's height, and lose precision near the cap. A genome on a phone is far taller. */
const TALLEST = 4_000_000;
/** Drawn past each edge, since a browser scrolls before we hear of it. */
const SPARE_PIXELS = 40;

/** How many rows each key moves by. */
export const ROW_STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export interface VirtualRows {
  /** For the element that holds the rows. */
  height: number;
  /** The rows to draw, `end` left out. */
  start: number;
  end: number;
  /** The rows at the top and bottom edges, with fractions. */
  top: number;
  bottom: number;
  offsetOf: (row: number) => number;
  scrollTo: (row: number) => void;
  /** Scrolls only if the row is out of sight. */
  reveal: (row: number) => void;
  /** For the element that scrolls. */
  handlers: Record<"onScroll" | "onScrollEnd", () => void>;
}

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const measure = (): void => setSize({ width: target.clientWidth, height: target.clientHeight });
    // A new size can change the layout that is being measured, so it waits for the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return size;
}

export function useVirtualRows(scroller: RefObject<HTMLElement | null>, rows: number, rowHeight: number): VirtualRows {
  const viewport = useSize(scroller).height;
  // The row at the top, and the scroll position that it was reached at.
  const place = useRef({ row: 0, scrollTop: 0 });
  const [, setDrawn] = useState(place.current);
  const moveTo = (row: number, scrollTop: number): void => setDrawn((place.current = { row, scrollTop }));

  const height = Math.min(rows * rowHeight, TALLEST);
  const onScreen = viewport / rowHeight;
  const lastTop = Math.max(0, rows - onScreen);
  const lastScrollTop = Math.max(1, height - viewport);
  const top = Math.min(place.current.row, lastTop);

  function scrollTo(target: number): void {
    const element = scroller.current;
    if (!element) return;
    const row = clamp(target, 0, lastTop);
    element.scrollTop = lastTop > 0 ? (row / lastTop) * lastScrollTop : 0;
    moveTo(row, element.scrollTop);
  }

  function onScroll(): void {
    const scrollTop = scroller.current?.scrollTop ?? 0;
    const moved = scrollTop - place.current.scrollTop;
    // A view that loses its width, as in a collapsed frame, is scrolled to the top by the browser.
    if (moved === 0 || scroller.current?.clientWidth === 0) return;
    // Past the cap, a wheel or a finger still moves pixel for pixel, and the scroll bar in proportion.
    const isStep = height === TALLEST && Math.abs(moved) < 2 * viewport;
    const row = isStep ? place.current.row + moved / rowHeight : (scrollTop / lastScrollTop) * lastTop;
    if (isStep && (scrollTop < 1 || scrollTop > lastScrollTop - 1)) scrollTo(row);
    else moveTo(clamp(row, 0, lastTop), scrollTop);
  }

  useLayoutEffect(() => scrollTo(place.current.row), [rows, rowHeight, viewport]);

  return {
    height,
    start: Math.max(0, Math.floor(top - SPARE_PIXELS / rowHeight)),
    end: Math.min(rows, Math.ceil(top + onScreen + SPARE_PIXELS / rowHeight)),
    top,
    bottom: Math.min(rows, top + onScreen),
    offsetOf: (row) => Math.round(place.current.scrollTop + (row - top) * rowHeight),
    scrollTo,
    reveal(row) {
      const from = place.current.row;
      if (row < from - 1 || row > from + onScreen + 1) scrollTo(row - Math.max(0, Math.floor((onScreen - 1) / 2)));
      else if (row < from) scrollTo(row);
      else if (row + 1 > from + onScreen) scrollTo(row + 1 - onScreen);
    },
    // Steps leave the scroll bar ahead of the rows, so it is put right afterwards.
    handlers: { onScroll, onScrollEnd: () => height === TALLEST && scrollTo(place.current.row) },
  };
}
