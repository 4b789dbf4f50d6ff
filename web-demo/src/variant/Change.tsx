import type { VNode } from "preact";
import { isSequence } from "../catalog/tabs.js";
import { titleOf } from "../catalog/tokenizers.js";
import { MAX_TEXT_LENGTH } from "../base/limits.js";
import { comparisons } from "../state/questions.js";
import type { Reading } from "../state/reading.js";
import { update, workspace } from "../state/workspace.js";
import { Badge } from "../ui/controls.js";
import { counted, grouped, sentence, shortened, visible } from "../base/wording.js";
import type { Comparison, Side } from "../worker/comparison.js";
import { describeChange } from "../worker/excerpt.js";
import { sampleVariant } from "../base/edit.js";
import "./variant.css";

function Tokens({ name, side }: { name: string; side: Side }): VNode {
  return (
    <div class="allele" role="group" aria-label={name}>
      <span class="muted">{name}</span>
      <div>
        {side.items.map((item) => {
          if ("skipped" in item) return <span class="gap muted">{grouped(item.skipped)} more</span>;
          const { id = 0, text = "", isUnknown = false } = side.tokens.get(item.index) ?? {};
          const Tag = item.isChanged ? "mark" : "span";
          return (
            <Tag class={isUnknown ? "chip unknown" : "chip"} title={`Index ${grouped(item.index)}`}>
              {shortened(visible(text), 24)}
              <small> {id}</small>
            </Tag>
          );
        })}
      </div>
    </div>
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
          <Tokens name="Before" side={comparison.before} />
          <Tokens name="After" side={comparison.after} />
          {comparison.isBeyondLimit && <p class="error">The change lies beyond the model's limit.</p>}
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
  const { variant, pinned } = workspace.value;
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
            autocapitalize="characters"
            spellcheck={false}
            onInput={({ currentTarget }) => update({ variant: currentTarget.value })}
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
