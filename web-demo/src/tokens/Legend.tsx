import type { VNode } from "preact";
import { type Palette, tint } from "./colours.js";

const LOOKS = [
  ["special", "Special"],
  ["unknown", "Unknown"],
  ["dropped", "Dropped"],
  ["replaced", "Replaced"],
];

export function Legend({ palette }: { palette: Palette }): VNode {
  return (
    <div class="legend">
      <ul aria-label="Colours">
        {palette.legend.length === 0 && <li>The same id has the same colour.</li>}
        {palette.legend.map(([name, hue]) => (
          <li>
            <span class="swatch" style={{ background: tint(hue) }} />
            {name}
          </li>
        ))}
      </ul>
      <ul aria-label="Marks">
        {LOOKS.map(([look, name]) => (
          <li class={`sample ${look}`}>{name}</li>
        ))}
      </ul>
    </div>
  );
}
