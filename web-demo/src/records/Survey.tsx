import type { VNode } from "preact";
import { counted, grouped } from "../base/wording.js";
import { keyOf, titleOf } from "../catalog/tokenizers.js";
import { downloadAll, exporting, filter, openMatch, survey, tallies } from "../state/records.js";
import { Badge, DownloadButton } from "../ui/controls.js";
import { Lengths } from "../ui/Lengths.js";
import { ALL_FLAGS, FLAG_NAMES } from "../worker/flags.js";
import type { Tally } from "../worker/types.js";

function ModelSurvey({ tally, noun }: { tally: Tally; noun: string }): VNode {
  const { slot, choice, counts } = tally;
  const model = keyOf(choice);
  const isExporting = exporting.value !== undefined && "share" in exporting.value;
  return (
    <li class="per-model" aria-label={`All ${noun}s, by tokenizer ${slot + 1}`}>
      <div class="bar">
        <h3>
          <Badge slot={slot} /> {titleOf(choice)}
        </h3>
        <div class="filters">
          {ALL_FLAGS.map((flag) => {
            const count = counts[flag];
            const isOn = filter.value?.flag === flag && filter.value.model === model;
            return count === 0 && flag === "invalid" ? null : (
              <button
                type="button"
                disabled={count === 0}
                aria-pressed={isOn}
                onClick={() => openMatch(isOn ? undefined : { flag, model })}
              >
                {FLAG_NAMES[flag]} <strong>{grouped(count)}</strong>
              </button>
            );
          })}
        </div>
        <div class="actions">
          {(["ids", "notices"] as const).map((what) => (
            <DownloadButton aria-disabled={isExporting} onClick={() => void (isExporting || downloadAll(choice, what))}>
              All {what}
            </DownloadButton>
          ))}
        </div>
      </div>
      <Lengths tokens={tally.tokens} maxLength={tally.maxLength} noun={noun} />
    </li>
  );
}

/** What each chosen model makes of all the records. */
export function Survey({ noun, count }: { noun: string; count: number }): VNode {
  const { isBusy, progress = 0, failure } = survey.value;
  const state = exporting.value;
  return (
    <>
      {isBusy && tallies.value.length === 0 && (
        <p class="empty">
          Checked {grouped(Math.round(progress * count))} of {counted(count, noun)}…
        </p>
      )}
      <ul class="survey">
        {tallies.value.map((tally) => (
          <ModelSurvey tally={tally} noun={noun} />
        ))}
      </ul>
      {state && "share" in state && <progress aria-label="Writing the file" value={state.share} />}
      <p class="error" role="status">
        {failure ?? (state && "outcome" in state && state.outcome)}
      </p>
    </>
  );
}
