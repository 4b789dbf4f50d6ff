import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { onFields } from "../ui/controls.js";
import { showSpot } from "../ui/show-spot.js";
import { grouped } from "../wording.js";

/** `find` gives the position, from 0, of a name such as a gene's. */
export function GoTo(props: { label: string; length: number; find?: (name: string) => number }): VNode {
  const [miss, setMiss] = useState("");
  const go = onFields((field) => {
    const typed = field("place");
    const digits = typed.replace(/[,\s_]/g, "");
    const isNumber = /^\d+$/.test(digits);
    const position = isNumber ? Number(digits) - 1 : typed === "" ? -1 : (props.find?.(typed) ?? -1);
    if (position < 0 || position >= props.length)
      return setMiss(
        props.find && !isNumber ? "There is no such gene." : `Positions run from 1 to ${grouped(props.length)}.`,
      );
    setMiss("");
    showSpot({ start: position, end: position + 1 });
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
