import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { counted, grouped } from "../base/wording.js";
import { recordNoun } from "../catalog/tabs.js";
import { keyOf, titleOf } from "../catalog/tokenizers.js";
import type { Reading } from "../state/reading.js";
import {
  filter,
  flagCounts,
  matches,
  openMatch,
  search,
  stepRecord,
  survey,
  tallies,
  titles,
} from "../state/records.js";
import { nextMatch } from "../state/search.js";
import { update } from "../state/workspace.js";
import { Stepper } from "../ui/controls.js";
import { ALL_FLAGS, FLAG_NAMES } from "../worker/flags.js";
import { RecordList } from "./RecordList.js";
import "./records.css";

function Filters({ noun }: { noun: string }): VNode {
  const { isBusy, progress } = survey.value;
  if (isBusy && tallies.value.length === 0)
    return <progress aria-label={`Checking the ${noun}s`} value={progress ?? 0} />;
  const shown = ALL_FLAGS.filter((flag) => flagCounts.value[flag] > 0 || flag === filter.value?.flag);
  const model = tallies.value.find(({ choice }) => keyOf(choice) === filter.value?.model);
  return (
    <div class="filters" role="group" aria-label={`Filter the ${noun}s`}>
      {shown.map((flag) => {
        const isOn = filter.value?.flag === flag;
        return (
          <button type="button" aria-pressed={isOn} onClick={() => openMatch(isOn ? undefined : { flag })}>
            {FLAG_NAMES[flag]} <strong>{grouped(isOn && model ? model.counts[flag] : flagCounts.value[flag])}</strong>
            {isOn && model && ` for ${titleOf(model.choice)}`}
          </button>
        );
      })}
      {shown.length === 0 && tallies.value.length > 0 && <p class="muted">No {noun} loses input or is too long.</p>}
    </div>
  );
}

function Search({ noun, record }: { noun: string; record: number }): VNode {
  const hasOpened = useRef(false);
  function open(event: Event): void {
    event.preventDefault();
    const next = nextMatch(matches.value, titles.value, search.value, hasOpened.current ? record : undefined);
    hasOpened.current = true;
    if (next !== undefined) update({ record: next });
  }
  return (
    <form role="search" onSubmit={open}>
      <input
        type="search"
        aria-label={`Find a ${noun}`}
        placeholder={`Find a ${noun}`}
        value={search.value}
        onInput={({ currentTarget }) => {
          hasOpened.current = false;
          update({ search: currentTarget.value });
        }}
      />
    </form>
  );
}

function Matches({ noun, record, count }: { noun: string; record: number; count: number }): VNode {
  const isNarrowed = search.value.trim() !== "" || filter.value !== undefined;
  return (
    <>
      {(matches.value.length > 0 || !isNarrowed) && <RecordList noun={noun} record={record} />}
      <p class="muted" role="status">
        {isNarrowed && `Listed: ${grouped(matches.value.length)} of ${counted(count, noun)}.`}
      </p>
    </>
  );
}

/** Picks among the records of a file, or of a paste. */
export function Records({ reading }: { reading: Reading }): VNode | null {
  const { count, record, isPartial, tab } = reading;
  const noun = recordNoun(tab);
  if (count === 1 && !isPartial) return null;
  return (
    <div class="records">
      <div class="actions">
        <Search noun={noun} record={record} />
        <Stepper noun={noun} index={record} count={count} onStep={stepRecord} />
      </div>
      <Filters noun={noun} />
      <Matches noun={noun} record={record} count={count} />
      {isPartial && (
        <p class="error">
          The page stopped reading after {counted(count, noun)}. The scitok command reads files of any size.
        </p>
      )}
    </div>
  );
}
