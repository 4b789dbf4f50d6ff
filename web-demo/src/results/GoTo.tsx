import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { showSpot } from "../state/show-spot.js";
import { onFields } from "../ui/controls.js";
import type { Genes } from "../worker/types.js";
import { findPlace } from "./place.js";

export function GoTo(props: { label: string; length: number; genes?: Genes | undefined }): VNode {
  const [miss, setMiss] = useState("");
  const go = onFields((field) => {
    const place = findPlace(field("place"), props.length, props.genes);
    setMiss(typeof place === "string" ? place : "");
    if (typeof place === "number") showSpot({ start: place, end: place + 1 });
  });
  return (
    <form class="go-to" onSubmit={go}>
      <span class="error" role="status">
        {miss}
      </span>
      <input
        name="place"
        aria-label={props.label}
        placeholder={props.label}
        autocomplete="off"
        enterKeyHint="go"
        onInput={() => setMiss("")}
      />
    </form>
  );
}
