import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Colouring, TABS } from "../catalog/tabs.js";
import { titleOf } from "../catalog/tokenizers.js";
import "../expression/expression.css";
import { GeneTable } from "../expression/GeneTable.js";
import { Histogram } from "../expression/Histogram.js";
import { Molecules } from "../molecule/Molecules.js";
import type { Span } from "../spans.js";
import type { Reading } from "../state/reading.js";
import { colouring, showsIds, update, workspace } from "../state/workspace.js";
import { GoTo } from "../tokens/GoTo.js";
import { taggedRegions } from "../tokens/tags.js";
import { TokenView } from "../tokens/TokenView.js";
import { Badge, Checkbox, Segments } from "../ui/controls.js";

const MOST_DRAWINGS = 6;

function moleculesIn({ tab }: Reading, text: string): Span[] {
  if (tab === "molecule") return [{ start: 0, end: text.length }];
  const regions = tab === "text" ? taggedRegions(text).filter(({ entity }) => entity === "molecule") : [];
  return regions.slice(0, MOST_DRAWINGS).map(({ inside }) => inside);
}

function TextResults({ reading, text }: { reading: Reading; text: string }): VNode {
  const molecules = useMemo(() => moleculesIn(reading, text), [reading]);
  return (
    <>
      <div class="bar">
        <h2>Tokens</h2>
        <Segments<Colouring>
          label="Colour by"
          options={[
            ["token", "Token"],
            ["class", TABS[reading.tab].classes],
          ]}
          value={colouring.value}
          onChange={(value) => update({ colouring: value })}
        />
        <Checkbox label="Ids" checked={showsIds.value} onChange={(checked) => (showsIds.value = checked)} />
        <GoTo label="Go to position" length={text.length} />
      </div>
      {molecules.length > 0 && <Molecules text={text} spans={molecules} lanes={reading.lanes} />}
      <ul class="lane-names muted" aria-hidden="true">
        {reading.lanes.map(({ slot, choice }) => (
          <li>
            <Badge slot={slot} /> {titleOf(choice)}
          </li>
        ))}
      </ul>
      <TokenView reading={reading} text={text} />
    </>
  );
}

function findGene(genes: readonly string[], name: string): number {
  const names = genes.map((gene) => gene.toLowerCase());
  const exact = names.indexOf(name.toLowerCase());
  return exact >= 0 ? exact : names.findIndex((gene) => gene.includes(name.toLowerCase()));
}

function ExpressionResults({ reading, values }: { reading: Reading; values: Float64Array }): VNode {
  const { genes } = reading.entry;
  return (
    <>
      <div class="bar">
        <h2>Bins</h2>
        <Segments
          label="Unit"
          options={[
            [false, "As given"],
            [true, "TPM, by log10(1 + x)"],
          ]}
          value={workspace.value.isTpm}
          onChange={(isTpm) => update({ isTpm })}
        />
        <GoTo label="Go to gene" length={values.length} find={(name) => findGene(genes ?? [], name)} />
      </div>
      {reading.lanes.map((lane) => (
        <Histogram lane={lane} />
      ))}
      <GeneTable values={values} genes={genes} lanes={reading.lanes} />
    </>
  );
}

function whyEmpty({ entry, failures, contents }: Reading): string {
  if (entry.problem !== undefined || failures.length > 0)
    return "There are no tokens. The notice by the input says why.";
  if (entry.input.length > 0) return "The tokenizer has yet to be downloaded.";
  return entry.id !== "" || contents.entries.length > 1
    ? "This record is empty."
    : "Type or paste something, or drop a file anywhere on the page.";
}

export function Results({ reading }: { reading: Reading }): VNode {
  const { tab, file, record, entry, lanes } = reading;
  // Another record starts at its top; typing keeps the place.
  const key = [tab, file?.source.name, file?.source.size, record].join();
  return (
    <section class="panel results" aria-label="Result">
      {lanes.length === 0 ? (
        <p class="empty">{whyEmpty(reading)}</p>
      ) : typeof entry.input === "string" ? (
        <TextResults key={key} reading={reading} text={entry.input} />
      ) : (
        <ExpressionResults key={key} reading={reading} values={entry.input} />
      )}
    </section>
  );
}
