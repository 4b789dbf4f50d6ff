import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Tab, tabFor, TABS } from "../catalog/tabs.js";
import { type Choice, hasOwnIds, keyOf, nameOf, parametersOf, titleOf } from "../catalog/tokenizers.js";
import { cancelDownload, download, downloads, loaded, offersFor } from "../state/models.js";
import { reading } from "../state/reading.js";
import { tab, update, workspace } from "../state/workspace.js";
import { Badge, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { grouped } from "../wording.js";
import type { Lane } from "../worker/types.js";
import { AddTokenizer } from "./AddTokenizer.js";

const PERCENT = new Intl.NumberFormat("en", { style: "percent" });

function shareOfContext(tokens: number, maxLength: number): string {
  // Rounding must not hide a limit that is just passed, or just kept.
  const percent = (100 * tokens) / maxLength;
  if (percent >= 1000) return `${grouped(Math.round(percent / 100))}×`;
  return percent < 1 ? "<1%" : PERCENT.format((percent > 100 ? Math.ceil(percent) : Math.floor(percent)) / 100);
}

function Figures({ lane, length, name }: { lane: Lane; length: number; name: Tab }): VNode {
  const { maxLength } = lane;
  const tokens = lane.ids.length;
  const hasLimit = maxLength < Infinity;
  return (
    <>
      <dl class="figures">
        <div>
          <dt>tokens</dt>
          <dd>{grouped(tokens)}</dd>
        </div>
        <div>
          <dt>{name === "molecule" || name === "text" ? "chars" : `${TABS[name].unit}s`} per token</dt>
          <dd>{tokens > 0 ? (length / tokens).toFixed(2) : "–"}</dd>
        </div>
        <div class={tokens > maxLength ? "over" : undefined}>
          <dt>{hasLimit ? `of context (${grouped(maxLength)})` : "context not stated"}</dt>
          <dd>{hasLimit ? shareOfContext(tokens, maxLength) : "–"}</dd>
        </div>
      </dl>
      {hasLimit && (
        <div class={tokens > maxLength ? "meter over" : "meter"}>
          <span style={`width:${Math.min(100, (100 * tokens) / maxLength)}%`} />
        </div>
      )}
    </>
  );
}

function Download({ choice }: { choice: Choice }): VNode {
  const state = downloads.value[keyOf(choice)];
  if (state && "progress" in state) {
    const { file = "Asking the hub…", loaded: bytes = 0, total } = state.progress ?? {};
    return (
      <div class="download">
        <p class="muted">{bytes > 0 ? `${file}: ${grouped(Math.ceil(bytes / 1000))} kB` : file}</p>
        {total ? <progress aria-label="Download" value={bytes} max={total} /> : <progress aria-label="Download" />}
        <button type="button" onClick={() => cancelDownload(choice)}>
          Cancel
        </button>
      </div>
    );
  }
  return (
    <div class="download">
      {state ? (
        <p class="error" role="alert">
          {state.failure}
        </p>
      ) : (
        <p class="muted">Its vocabulary is on the Hugging Face Hub. Your input is not sent there.</p>
      )}
      <button type="button" class="primary" onClick={() => void download(choice)}>
        <Icon name="download" />
        {state ? "Try again" : `Download ${titleOf(choice)}`}
      </button>
    </div>
  );
}

function Card({ choice, slot }: { choice: Choice; slot: number }): VNode {
  const { choices } = workspace.value;
  const current = reading.value?.tab === tab.value ? reading.value : undefined;
  const lane = current?.lanes.find((each) => each.slot === slot && nameOf(each.choice) === nameOf(choice));
  const model = loaded.value[keyOf(choice)];
  const offered = offersFor(tab.value).map((offer) => offer.choice);
  const options = offered.some((each) => nameOf(each) === nameOf(choice)) ? offered : [...offered, choice];

  function replace(next: Choice = choice): void {
    update({ choices: choices.with(slot, next) });
    void download(next);
  }

  return (
    <li class="panel card" aria-label={`Tokenizer ${slot + 1}`}>
      <div class="title">
        <Badge slot={slot} />
        <select
          class="name"
          aria-label={`Model ${slot + 1}`}
          value={nameOf(choice)}
          onChange={({ currentTarget }) => replace(options.find((each) => nameOf(each) === currentTarget.value))}
        >
          {options.map((each) => (
            <option value={nameOf(each)}>
              {titleOf(each)}
              {each.origin === "hub" && !loaded.value[keyOf(each)] && nameOf(each) !== nameOf(choice)
                ? " (download)"
                : ""}
            </option>
          ))}
        </select>
        {parametersOf(choice).map(({ name, values, initial }) => (
          <label class="parameter">
            {name}
            <select
              value={choice.options[name] ?? initial}
              onChange={({ currentTarget }) =>
                replace({ ...choice, options: { ...choice.options, [name]: Number(currentTarget.value) } })
              }
            >
              {values.map((value) => (
                <option value={value}>{value}</option>
              ))}
            </select>
          </label>
        ))}
        {choices.length > 1 && (
          <IconButton
            icon="close"
            label={`Remove tokenizer ${slot + 1}`}
            onClick={() => update({ choices: choices.toSpliced(slot, 1) })}
          />
        )}
      </div>
      {choice.origin === "hub" && !model && <Download choice={choice} />}
      {current && lane && <Figures lane={lane} length={current.entry.input.length} name={current.tab} />}
      {hasOwnIds(choice) && <p class="muted">These ids belong to no published model.</p>}
      {lane && tabFor(lane.kind) !== tab.value && (
        <p class="muted">Its vocabulary looks made for: {TABS[tabFor(lane.kind)].title}.</p>
      )}
      {model?.warning && <p class="error">{model.warning}</p>}
    </li>
  );
}

export function Tokenizers(): VNode {
  const [isAdding, setAdding] = useState(false);
  return (
    <section class="tokenizers" aria-label="Tokenizers">
      <ul>
        {workspace.value.choices.map((choice, slot) => (
          <Card choice={choice} slot={slot} />
        ))}
      </ul>
      <button type="button" class="add" onClick={() => setAdding(true)}>
        <Icon name="add" />
        Add a tokenizer
      </button>
      {isAdding && <AddTokenizer onClose={() => setAdding(false)} />}
    </section>
  );
}
