import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { range } from "../spans.js";
import type { Reading } from "../state/reading.js";
import { update, workspace } from "../state/workspace.js";
import { IconButton } from "../ui/controls.js";
import { counted, grouped, shortened } from "../wording.js";

const MOST_LISTED = 200;

/** Picks among the records of a file, or of pasted FASTA. */
export function Records({ reading }: { reading: Reading }): VNode | null {
  const { contents, record, entry, tab } = reading;
  const { entries, isPartial } = contents;
  const noun = tab === "expression" ? "sample" : "record";
  const [query, setQuery] = useState("");
  const isSearchable = entries.length > 10;
  const sought = isSearchable ? query.trim().toLowerCase() : "";
  const matches = useMemo(
    () => range(0, entries.length).filter((index) => entries[index]?.id.toLowerCase().includes(sought)),
    [entries, sought],
  );
  const partial = isPartial && (
    <p class="error">
      The page stopped reading after {counted(entries.length, noun)}. The scitok command reads files of any size.
    </p>
  );
  if (entries.length === 1 && !isPartial)
    return entry.id === "" || (tab === "expression" && !reading.file) ? null : (
      <p class="muted record-name">{shortened(entry.id, 200)}</p>
    );

  const first = Math.max(0, matches.indexOf(record) - MOST_LISTED / 2);
  const listed = matches.slice(first, first + MOST_LISTED);
  const step = (by: number): void =>
    update({ record: (Math.min(workspace.value.record, entries.length - 1) + by + entries.length) % entries.length });
  return (
    <div class="records">
      <div class="actions">
        {isSearchable && (
          <input
            type="search"
            aria-label={`Find a ${noun}`}
            placeholder={`Find a ${noun}`}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        )}
        <span class="stepper">
          <IconButton icon="previous" label={`Previous ${noun}`} onClick={() => step(-1)} />
          {grouped(record + 1)} of {counted(entries.length, noun)}
          <IconButton icon="next" label={`Next ${noun}`} onClick={() => step(1)} />
        </span>
      </div>
      <select
        size={Math.max(2, Math.min(6, entries.length))}
        aria-label={tab === "expression" ? "Samples" : "Records"}
        value={record}
        onChange={(event) => update({ record: Number(event.currentTarget.value) })}
      >
        {listed.map((index) => (
          <option key={index} value={index}>
            {shortened(entries[index]?.id ?? "", 80)}
          </option>
        ))}
      </select>
      {matches.length === 0 && <p class="muted">No {noun} has that in its name.</p>}
      {listed.length < matches.length && (
        <p class="muted">
          {grouped(listed.length)} of {grouped(matches.length)} are listed. Search for the others.
        </p>
      )}
      {partial}
    </div>
  );
}
