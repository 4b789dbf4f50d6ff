import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasOwnIds, titleOf } from "../catalog/tokenizers.js";

import { hubAccess } from "../state/models.js";
import type { Reading } from "../state/reading.js";

import { workspace } from "../state/workspace.js";

import { Badge, CopyButton, Segments } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { shortened } from "../wording.js";
import type { Lane } from "../worker/types.js";
import { IdList } from "./IdList.js";
import { snippetFor } from "./snippet.js";

const asJson = ({ ids }: Lane): string => `[${ids.join(", ")}]`;

function save({ entry }: Reading, lane: Lane): void {
  const line = [`{"id": ${JSON.stringify(entry.id || "1")}, "input_ids": `, asJson(lane), "}\n"];
  const href = URL.createObjectURL(new Blob(line, { type: "application/jsonl" }));
  const name = [entry.id, lane.choice.source]
    .filter(Boolean)
    .join("-")
    .replace(/[^\w.-]+/g, "_")
    .slice(0, 100);
  Object.assign(document.createElement("a"), { href, download: `${name}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Code({ snippet }: { snippet: () => string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const lines = isOpen ? snippet().split("\n") : [];
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>The JavaScript that gives these ids</summary>
      <pre tabIndex={0}>{lines.map((line) => shortened(line, 240)).join("\n")}</pre>
    </details>
  );
}

export function Ids({ reading }: { reading: Reading }): VNode | null {
  const [slot, setSlot] = useState(0);
  const geneList = useComputed(() => workspace.value.geneList);
  const lane = reading.lanes.find((candidate) => candidate.slot === slot) ?? reading.lanes[0];
  if (!lane) return null;
  const snippet = (): string => snippetFor(reading, lane, geneList.value, hubAccess.value.hubUrl);
  return (
    <section class="panel ids" aria-label="Ids">
      <div class="bar">
        <h2>Ids</h2>
        {reading.lanes.length > 1 && (
          <Segments
            label="Ids of"
            options={reading.lanes.map((each) => [
              each.slot,
              <>
                <Badge slot={each.slot} />
                <span class="name">{titleOf(each.choice)}</span>
              </>,
            ])}
            value={lane.slot}
            onChange={setSlot}
          />
        )}
        <div class="actions">
          <CopyButton label="Copy ids" text={() => asJson(lane)} />
          <button type="button" onClick={() => save(reading, lane)}>
            <Icon name="download" />
            Download
          </button>
          <CopyButton label="Copy code" text={snippet} />
        </div>
      </div>
      <IdList lane={lane} />
      {hasOwnIds(lane.choice) && (
        <p class="muted">These ids are scitok's own. Do not feed them to a published model.</p>
      )}
      <Code snippet={snippet} />
    </section>
  );
}
