import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tabFor, TABS } from "../catalog/tabs.js";
import { type Choice, hasOwnIds, isAmong, modelNameOf, nameOf, offerFor, parametersOf } from "../catalog/tokenizers.js";
import { unitOf } from "../state/units.js";
import { addedModelFor, isLoaded } from "../state/models.js";
import { currentReading } from "../state/reading.js";
import { choices, tab, update } from "../state/workspace.js";
import { Badge, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { sentence } from "../base/wording.js";
import { describeFiles } from "../catalog/added.js";
import { Download, HubOffers } from "./Download.js";
import { Figures } from "./Figures.js";
import { hubOffersFor } from "../catalog/offers.js";
import { Picker } from "./Picker.js";

function Card({ choice, slot, onChange }: { choice: Choice; slot: number; onChange: () => void }): VNode {
  const reading = currentReading.value;
  const lane = reading?.lanes.find((each) => each.slot === slot && nameOf(each.choice) === nameOf(choice));
  const model = addedModelFor(choice);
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
        {choices.value.length > 1 && (
          <IconButton
            icon="close"
            label={`Remove tokenizer ${slot + 1}`}
            onClick={() => update({ choices: choices.value.toSpliced(slot, 1) })}
          />
        )}
      </div>
      {!isLoaded(choice) && <Download choice={choice} />}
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
      {model?.files && <p class="muted">{describeFiles(model)}</p>}
      {model?.warnings.map((warning) => (
        <p class="error">{sentence(warning)}</p>
      ))}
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
      </ul>
      <button type="button" class="add" onClick={() => setPicking({ slot: undefined })}>
        <Icon name="add" />
        Add a tokenizer
      </button>
      {picking && <Picker slot={picking.slot} onClose={() => setPicking(undefined)} />}
    </section>
  );
}
