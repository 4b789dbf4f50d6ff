import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { isSequence } from "../catalog/tabs.js";
import { titleOf } from "../catalog/tokenizers.js";
import { countOf, spanAt } from "../spans.js";
import type { Reading } from "../state/reading.js";
import { tab, update } from "../state/workspace.js";
import { Badge, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { showSpot } from "../ui/show-spot.js";
import { capitalized, grouped, placeOf } from "../wording.js";
import type { Failure, Lane, Trouble } from "../worker/types.js";
import { selectInEditor } from "./TextInput.js";

const HEADINGS: Partial<Record<Trouble["code"], string>> = {
  unknown: "Unknown",
  dropped: "Dropped",
  replaced: "Replaced",
  "out-of-range": "Out of range",
  "extra-special": "Extra special token",
  "too-long": "Too long",
  spacing: "Split by white space",
};

const FIXES = { clean: "Clean the sequence", isTpm: "Read as TPM" };

function Notice(props: { heading: string; of?: Lane | Failure; message: string; children?: ComponentChildren }): VNode {
  return (
    <li class="notice">
      <h3>
        <Icon name="warning" />
        {props.heading}
        {props.of && (
          <span class="muted">
            <Badge slot={props.of.slot} /> {titleOf(props.of.choice)}
          </span>
        )}
      </h3>
      <p>{props.message}</p>
      {props.children && <div class="actions">{props.children}</div>}
    </li>
  );
}

function TroubleNotice({ lane, trouble }: { lane: Lane; trouble: Trouble }): VNode {
  const { code, fix, spans, messages } = trouble;
  const count = countOf(spans);
  const [chosen, setChosen] = useState(0);
  const index = chosen % count;

  function show(target: number): void {
    const wrapped = (target + count) % count;
    const { start, end } = spanAt(spans, wrapped);
    setChosen(wrapped);
    showSpot({ start, end: code === "too-long" ? start + 1 : end });
  }

  const message = messages[index] ?? `${capitalized(placeOf(spanAt(spans, index)))}.`;
  return (
    <Notice heading={HEADINGS[code] ?? capitalized(code)} of={lane} message={message}>
      {fix && (fix !== "clean" || isSequence(tab.value)) && (
        <button type="button" class="primary" onClick={() => update({ [fix]: true })}>
          {FIXES[fix]}
        </button>
      )}
      <button type="button" onClick={() => show(index)}>
        Show
      </button>
      {count > 1 && (
        <span class="stepper">
          <IconButton icon="previous" label="Previous place" onClick={() => show(index - 1)} />
          {grouped(index + 1)} of {grouped(count)}
          <IconButton icon="next" label="Next place" onClick={() => show(index + 1)} />
        </span>
      )}
    </Notice>
  );
}

export function Notices({ reading }: { reading: Reading }): VNode {
  const { entry, file, failures, lanes } = reading;
  return (
    <ul class="notices" aria-label="Notices" aria-live="polite">
      {entry.problem !== undefined && <Notice heading="Cannot be read" message={entry.problem} />}
      {entry.remarks?.map((remark) => (
        <Notice heading="Gene list" message={remark} />
      ))}
      {failures.map((failure) => {
        const { offset, message } = failure;
        return (
          <Notice heading="Cannot be tokenized" of={failure} message={`${capitalized(message)}.`}>
            {offset !== undefined && !file && (
              <button type="button" onClick={() => selectInEditor(offset)}>
                Show in the text
              </button>
            )}
          </Notice>
        );
      })}
      {lanes.flatMap((lane) =>
        lane.troubles.map((trouble) => (
          <TroubleNotice key={[lane.slot, trouble.code, trouble.fix].join()} lane={lane} trouble={trouble} />
        )),
      )}
    </ul>
  );
}
