import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tabFor, TABS } from "../catalog/tabs.js";
import { type Choice, hasOwnIds, keyOf, nameOf, parametersOf, titleOf } from "../catalog/tokenizers.js";
import { download, loaded, offersFor } from "../state/models.js";
import { reading } from "../state/reading.js";
import { tab, update, workspace } from "../state/workspace.js";
import { Badge, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { AddTokenizer } from "./AddTokenizer.js";
import { Download } from "./Download.js";
import { Figures } from "./Figures.js";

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
