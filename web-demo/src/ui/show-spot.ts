import { cursor, hover, type Spot } from "../state/spot.js";

/** Moves the cursor from outside the views, which on a small screen may be out of the window. */
export function showSpot(spot: Spot): void {
  hover.value = undefined;
  cursor.value = spot;
  document.querySelector(".tokens, .genes")?.scrollIntoView({ block: "nearest" });
}
