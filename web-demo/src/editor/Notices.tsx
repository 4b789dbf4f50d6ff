import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Failure, inSentence } from "../base/failure.js";
import { grouped } from "../base/wording.js";
import { titleOf } from "../catalog/tokenizers.js";
import { readAgain } from "../state/files.js";
import { currentReading } from "../state/reading.js";
import { showSpot } from "../state/spot.js";
import { setFixes, update } from "../state/workspace.js";
import { Badge, Stepper } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { hintsFor, HintsForm } from "./HintsForm.js";
import { FIX_LABELS, type ListedNotice, listNotices } from "./notice-list.js";
import { showInText } from "./TextInput.js";

function Heading({ heading, models }: Pick<ListedNotice, "heading" | "models">): VNode {
  return (
    <h3>
      <Icon name="warning" />
      {heading}
      {models.map(({ slot, choice }) => (
        <span class="muted">
          <Badge slot={slot} /> {titleOf(choice)}
        </span>
      ))}
    </h3>
  );
}

function Unreadable({ failure }: { failure: Failure }): VNode {
  const names = hintsFor(failure);
  return (
    <li class="notice">
      <Heading heading="Cannot be read" models={[]} />
      <p>{inSentence(failure)}</p>
      {names.length > 0 && (
        <HintsForm names={names} columns={failure.columns} onSubmit={(hints) => void readAgain(hints)} />
      )}
    </li>
  );
}

/** The button is about to go, so the focus moves to the control that undoes it. */
function settle(control: string, change: () => void): void {
  change();
  requestAnimationFrame(() => document.getElementById(control)?.focus());
}

function Notice({ notice }: { notice: ListedNotice }): VNode {
  const { count, textAt, spanAt, showsIn, fix, isDoubt, names } = notice;
  const [chosen, setChosen] = useState(0);
  const index = chosen % count;
  const [option] = Object.keys(fix ?? {}) as (keyof typeof FIX_LABELS)[];

  function showPlace(target: number, reveal = showSpot): void {
    const wrapped = (target + count) % count;
    setChosen(wrapped);
    reveal(spanAt(wrapped));
  }

  return (
    <li class="notice">
      <Heading {...notice} />
      <p>{textAt(index)}</p>
      <div class="actions">
        {fix && option && (
          <button type="button" class="primary" onClick={() => settle(option, () => setFixes(fix))}>
            {FIX_LABELS[option]}
          </button>
        )}
        {isDoubt && (
          <button type="button" onClick={() => settle("verbatim", () => update({ verbatim: true }))}>
            Read as typed
          </button>
        )}
        {showsIn && (
          <button type="button" onClick={() => showPlace(index, showsIn === "text" ? showInText : showSpot)}>
            {showsIn === "text" ? "Show in the text" : "Show"}
          </button>
        )}
        {count > 1 && <Stepper noun="place" index={index} count={count} onStep={(step) => showPlace(index + step)} />}
      </div>
      {names && count > 1 && (
        <details>
          <summary>All {grouped(count)}</summary>
          <pre tabIndex={0}>{names.join("\n")}</pre>
        </details>
      )}
    </li>
  );
}

export function Notices(): VNode {
  const reading = currentReading.value;
  return (
    <ul class="notices" aria-label="Notices" aria-live="polite">
      {reading?.failure && <Unreadable failure={reading.failure} />}
      {reading && listNotices(reading).map((notice) => <Notice key={notice.key} notice={notice} />)}
    </ul>
  );
}
