import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasOwnIds, titleOf } from "../catalog/tokenizers.js";
import { addedModelFor } from "../state/models.js";
import type { Reading } from "../state/reading.js";
import { laneOfChoice } from "../tokens/lane-facts.js";
import { Badge, CopyButton, DownloadButton, Segments } from "../ui/controls.js";
import { saveFile } from "../ui/save.js";
import { ask } from "../worker/client.js";
import type { Lane } from "../worker/types.js";
import { IdList } from "./IdList.js";
import { snippetFor } from "./snippet.js";

const IDS_AT_ONCE = 100_000;

const chosen = signal<Lane["choice"] | undefined>(undefined);

async function save({ entry, query }: Reading, { choice }: Lane): Promise<void> {
  if (!query) return;
  const { blob } = await ask("exportRecords", { ...query, choices: [choice] }, "record", () => undefined);
  saveFile(blob, "jsonl", entry.id, choice.source);
}

/** A genome's ids are joined in steps, between which the page can answer. */
async function listOf(ids: Int32Array): Promise<Blob> {
  const parts: Blob[] = [];
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
    parts.push(new Blob([start > 0 ? ", " : "", ids.subarray(start, start + IDS_AT_ONCE).join(", ")]));
    await new Promise((resolve) => setTimeout(resolve));
  }
  return new Blob(["[", ...parts, "]"], { type: "text/plain" });
}

function Code({ snippet }: { snippet: () => string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>The JavaScript that gives these ids</summary>
      <pre tabIndex={0}>{isOpen && snippet()}</pre>
    </details>
  );
}

export function Ids({ reading }: { reading: Reading }): VNode | null {
  const lane = laneOfChoice(reading.lanes, chosen.value);
  if (!lane) return null;
  const snippet = (mayShorten: boolean): string => snippetFor(reading, lane, addedModelFor(lane.choice), mayShorten);
  return (
    <section class="panel ids" aria-label="Ids">
      <div class="bar">
        <h2>Ids</h2>
        {reading.lanes.length > 1 && (
          <Segments
            label="Ids of"
            options={reading.lanes.map((each) => [
              each.choice,
              <>
                <Badge slot={each.slot} />
                <span class="name">{titleOf(each.choice)}</span>
              </>,
            ])}
            value={lane.choice}
            onChange={(choice) => (chosen.value = choice)}
          />
        )}
        <div class="actions">
          <CopyButton label="Copy ids" text={() => listOf(lane.ids)} />
          <DownloadButton onClick={() => void save(reading, lane)}>Download</DownloadButton>
          <CopyButton label="Copy code" text={() => snippet(false)} />
        </div>
      </div>
      <IdList lane={lane} />
      {hasOwnIds(lane.choice) && (
        <p class="muted">These ids are scitok's own. Do not feed them to a published model.</p>
      )}
      <Code snippet={() => snippet(true)} />
    </section>
  );
}
