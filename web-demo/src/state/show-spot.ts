import { batch } from "@preact/signals";
import { cursor, hover, type Spot } from "./spot.js";
import { view } from "./workspace.js";

/** Moves the cursor from outside the views, which on a small screen may be out of the window. */
export function showSpot(spot: Spot): void {
  batch(() => {
    view.value = "tokens";
    hover.value = undefined;
    cursor.value = spot;
  });
  document.querySelector(".tokens, .genes")?.scrollIntoView({ block: "nearest" });
}
