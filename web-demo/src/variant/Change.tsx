import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAX_TEXT_LENGTH } from "../base/limits.js";
import { type Span, spanAt } from "../base/spans.js";
import { counted, grouped, placeOf, sentence, shortened, visible } from "../base/wording.js";
import { isSequence } from "../catalog/tabs.js";
import { titleOf } from "../catalog/tokenizers.js";
import { comparisons } from "../state/questions.js";
import { currentReading, type Reading } from "../state/reading.js";
import { update, workspace } from "../state/workspace.js";
import { idAt, tokenAt, unreadSpan } from "../tokens/lane-facts.js";
import { Badge } from "../ui/controls.js";
import type { Comparison, Side } from "../worker/comparison.js";
import { describeChange, excerptOf, MOST_SHOWN, sampleVariant } from "./excerpt.js";
import "./variant.css";

function Allele({ name, side }: { name: string; side: Side }): VNode {
  const [opened, setOpened] = useState<Span[]>([]);
  useEffect(() => setOpened([]), [side]);
  function open({ start, end }: Span, button: HTMLElement): void {
    button.parentElement?.focus();
    // Those at the start are opened backwards, from the change.
    const from = start === 0 ? Math.max(0, end - MOST_SHOWN) : start;
    setOpened([...opened, { start: from, end: Math.min(end, from + MOST_SHOWN) }]);
  }
  return (
    <div class="allele" role="group" aria-label={name}>
      <span class="muted">{name}</span>
      <div tabIndex={-1}>
        {excerptOf(side, opened).map((item) => {
          if (!("index" in item))
            return (
              <button type="button" class="text gap" onClick={({ currentTarget }) => open(item, currentTarget)}>
                {grouped(item.end - item.start)} more
              </button>
            );
          const [id, span] = [idAt(side, item.index), spanAt(side.offsets, item.index)];
          const Tag = item.isChanged ? "mark" : "span";
          return (
            <Tag
              class={id === side.unknownId ? "chip unknown" : "chip"}
              data-position={span.start < span.end ? grouped(span.start + 1) : ""}
              title={`Index ${grouped(item.index)}${span.start < span.end ? `, ${placeOf(span)}` : ""}`}
            >
              {shortened(visible(tokenAt(side, item.index)), 24)}
              <small> {id}</small>
            </Tag>
          );
        })}
      </div>
    </div>
  );
}

/** Says so if the first changed token lies where the model has stopped reading. */
function LimitWarning({ slot, after: { offsets, changes } }: { slot: number; after: Side }): VNode | null {
  const lane = currentReading.value?.lanes.find((each) => each.slot === slot);
  const unread = lane && workspace.value.alleleLength === undefined ? unreadSpan(lane) : undefined;
  const [first] = changes[0] ?? [];
  if (!unread || first === undefined || unread.start === 0 || spanAt(offsets, first).start < unread.start) return null;
  return (
    <p class="error">The change lies beyond the model's limit: the last position it sees is {grouped(unread.start)}.</p>
  );
}

function ModelChange({ comparison }: { comparison: Comparison }): VNode {
  const { slot, choice } = comparison;
  return (
    <li class="per-model" aria-label={`The change, by tokenizer ${slot + 1}`}>
      <div class="bar">
        <h3>
          <Badge slot={slot} /> {titleOf(choice)}
        </h3>
        {"before" in comparison && <p>{describeChange(comparison.before, comparison.after)}</p>}
      </div>
      {"refusal" in comparison ? (
        <p class="error">{sentence(comparison.refusal)}</p>
      ) : (
        <>
          <Allele name="Before" side={comparison.before} />
          <Allele name="After" side={comparison.after} />
          <LimitWarning slot={slot} after={comparison.after} />
        </>
      )}
    </li>
  );
}

function Comparisons(): VNode {
  const { value = [], failure, isBusy } = comparisons.value;
  const refusals = new Set(value.map((each) => ("refusal" in each ? each.refusal : undefined)));
  // A mistyped variant is the same mistake for every model.
  const [shared] = refusals.size === 1 ? refusals : [];
  const error = failure ?? (shared === undefined ? undefined : sentence(shared));
  return (
    <>
      <p class="error" role="status">
        {error}
      </p>
      <ul aria-busy={isBusy}>{error === undefined && value.map((each) => <ModelChange comparison={each} />)}</ul>
    </>
  );
}

/** Both tokenizations, before and after a variant or an edit. */
export function Change({ reading, text }: { reading: Reading; text: string }): VNode {
  const { variant, alleleLength, pinned } = workspace.value;
  const takesVariants = isSequence(reading.tab) || variant !== "";
  const isPinned = pinned !== undefined && variant.trim() === "";
  const canPin = text.length <= MAX_TEXT_LENGTH;
  return (
    <>
      <div class="actions">
        {takesVariants && (
          <input
            class="variant"
            aria-label="Variant"
            placeholder={`Variant, such as ${sampleVariant(text, reading.tab === "protein")}`}
            value={variant}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            onInput={({ currentTarget }) => update({ variant: currentTarget.value })}
          />
        )}
        {variant.trim() !== "" && (
          <input
            class="allele-length"
            inputMode="numeric"
            aria-label="Length of both alleles"
            placeholder="Fixed length"
            value={alleleLength ?? ""}
            onInput={({ currentTarget }) =>
              update({ alleleLength: Number(currentTarget.value.replace(/\D/g, "").slice(0, 9)) || undefined })
            }
          />
        )}
        {(canPin || isPinned) && (
          <button type="button" onClick={() => update({ variant: "", pinned: isPinned ? undefined : text })}>
            {isPinned ? "Unpin" : "Pin this text"}
          </button>
        )}
        <span class="muted">
          {isPinned
            ? `Pinned: ${shortened(visible(pinned.slice(0, 30)), 20)} (${counted(pinned.length, "position")}). Edit the text, or open another record.`
            : variant.trim() === "" &&
              `${takesVariants ? "Type a variant, or pin" : "Pin"} the text and then edit it, to see which tokens change.`}
        </span>
      </div>
      <Comparisons />
    </>
  );
}
