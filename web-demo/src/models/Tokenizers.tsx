import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tabFor, TABS } from "../catalog/tabs.js";
import {
  type Choice,
  hasOwnIds,
  isAmong,
  keyOf,
  modelNameOf,
  nameOf,
  offerFor,
  parametersOf,
} from "../catalog/tokenizers.js";
import { addedModelFor, arriving, cancelDownload, isLoaded, loadings } from "../state/models.js";
import { currentReading, unitOf } from "../state/reading.js";
import { choices, tab, update } from "../state/workspace.js";
import { Badge, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { describeOrigin } from "../work/added.js";
import { hubOffersFor } from "../work/offers.js";
import { About } from "./About.js";
import { Download, HubOffers } from "./Download.js";
import { Figures } from "./Figures.js";
import { Picker } from "./Picker.js";

function Card({ choice, slot, onChange }: { choice: Choice; slot: number; onChange: () => void }): VNode {
  const reading = currentReading.value;
  const lane = reading?.lanes.find((each) => each.slot === slot && nameOf(each.choice) === nameOf(choice));
  const model = addedModelFor(choice);
  const [isAboutOpen, setAboutOpen] = useState(false);
  const setOption = (name: string, value: number): void =>
    update({ choices: choices.value.with(slot, { ...choice, options: { ...choice.options, [name]: value } }) });

  return (
    <li class="panel card" aria-label={`Tokenizer ${slot + 1}`}>
      <div class="title">
        <Badge slot={slot} />
        <button type="button" class="name" aria-haspopup="dialog" title="Change the model" onClick={onChange}>
          {modelNameOf(choice)}
          <Icon name="down" />
        </button>
        {parametersOf(choice).map(({ name, values, initial }) => (
          <label class="parameter">
            {name}
            <select
              value={choice.options[name] ?? initial}
              onChange={({ currentTarget }) => setOption(name, Number(currentTarget.value))}
            >
              {values.map((value) => (
                <option value={value}>{value}</option>
              ))}
            </select>
          </label>
        ))}
        <span class="corner">
          <IconButton icon="more" label={`About tokenizer ${slot + 1}`} onClick={() => setAboutOpen(true)} />
          {choices.value.length > 1 && (
            <IconButton
              icon="close"
              label={`Remove tokenizer ${slot + 1}`}
              onClick={() => update({ choices: choices.value.toSpliced(slot, 1) })}
            />
          )}
        </span>
      </div>
      {isAboutOpen && <About choice={choice} onClose={() => setAboutOpen(false)} />}
      {(!isLoaded(choice) || loadings.value[keyOf(choice)]) && <Download choice={choice} />}
      {reading && lane && <Figures lane={lane} length={reading.entry.input.length} unit={unitOf(reading)} />}
      {hasOwnIds(choice) && <p class="muted">These ids belong to no published model.</p>}
      {hasOwnIds(choice) && (
        <HubOffers
          label="Published:"
          offers={hubOffersFor(tab.value).filter((offer) => !isAmong(offer.choice, choices.value))}
        />
      )}
      {lane && tabFor(lane.kind) !== tab.value && (
        <p class="muted">Its vocabulary looks made for: {TABS[tabFor(lane.kind)].title}.</p>
      )}
      {lane?.caseMatters && <p class="muted">Letter case matters. {offerFor(choice)?.description}</p>}
      {model && <p class="muted">{describeOrigin(model)}</p>}
    </li>
  );
}

function Arriving({ choice }: { choice: Choice }): VNode {
  function dismiss(): void {
    cancelDownload(choice);
    arriving.value = undefined;
  }
  return (
    <li class="panel card" aria-label="New tokenizer">
      <div class="title">
        <strong class="name">{modelNameOf(choice)}</strong>
        <span class="corner">
          <IconButton icon="close" label="Do not add it" onClick={dismiss} />
        </span>
      </div>
      <Download choice={choice} />
    </li>
  );
}

export function Tokenizers(): VNode {
  const [picking, setPicking] = useState<{ slot: number | undefined } | undefined>(undefined);
  return (
    <section class="tokenizers" aria-label="Tokenizers">
      <ul>
        {choices.value.map((choice, slot) => (
          <Card choice={choice} slot={slot} onChange={() => setPicking({ slot })} />
        ))}
        {arriving.value?.tab === tab.value && <Arriving choice={arriving.value.choice} />}
      </ul>
      <button type="button" class="add" onClick={() => setPicking({ slot: undefined })}>
        <Icon name="add" />
        Add a tokenizer
      </button>
      {picking && <Picker slot={picking.slot} onClose={() => setPicking(undefined)} />}
    </section>
  );
}
