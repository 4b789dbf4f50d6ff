import type { VNode } from "preact";
import { shortened } from "../base/wording.js";
import { type Colouring, recordNoun, TABS, type View } from "../catalog/tabs.js";
import { titleOf } from "../catalog/tokenizers.js";
import { GeneTable } from "../expression/GeneTable.js";
import { Histogram } from "../expression/Histogram.js";
import { ModelTable } from "../models/ModelTable.js";
import { Molecules } from "../molecule/Molecules.js";
import { Survey } from "../records/Survey.js";
import { showsIds } from "../state/preferences.js";
import type { Reading } from "../state/reading.js";
import { showSpot } from "../state/spot.js";
import { colouring, update, view } from "../state/workspace.js";
import { TokenView } from "../tokens/TokenView.js";
import { Badge, Checkbox, GoTo, Segments } from "../ui/controls.js";
import { TabList } from "../ui/TabList.js";
import { Change } from "../variant/Change.js";
import { findPlace } from "./place.js";
import { shownView, viewsOf, whyEmpty } from "./views.js";
import "../expression/expression.css";

function Controls({ reading: { tab, entry, genes } }: { reading: Reading }): VNode {
  const goTo = (
    <GoTo
      noun={tab === "expression" ? "gene" : "position"}
      find={(typed) => findPlace(typed, entry.input.length, genes)}
      onFind={(start) => showSpot({ start, end: start + 1 })}
    />
  );
  if (tab === "expression") return goTo;
  return (
    <div class="bar controls">
      <Segments<Colouring>
        label="Colour by"
        options={[
          ["token", "Token"],
          ["class", TABS[tab].classes],
        ]}
        value={colouring.value}
        onChange={(value) => update({ colouring: value })}
      />
      <Checkbox label="Ids" checked={showsIds.value} onChange={(checked) => (showsIds.value = checked)} />
      {goTo}
    </div>
  );
}

function Drawings({ reading }: { reading: Reading }): VNode {
  const { entry, lanes, schemes, genes } = reading;
  const { input } = entry;
  if (typeof input !== "string")
    return (
      <>
        {lanes.map((lane) => (
          <Histogram lane={lane} />
        ))}
        <GeneTable values={input} genes={genes} lanes={lanes} />
      </>
    );
  return (
    <>
      {schemes.length > 0 && <Molecules text={input} schemes={schemes} lanes={lanes} />}
      <ul class="lane-names muted" aria-hidden="true">
        {lanes.map(({ slot, choice }) => (
          <li>
            <Badge slot={slot} /> {titleOf(choice)}
          </li>
        ))}
      </ul>
      <TokenView reading={reading} text={input} />
    </>
  );
}

function Body({ reading, shown }: { reading: Reading; shown: View }): VNode {
  const { tab, work, record, entry, count } = reading;
  const reason = whyEmpty(reading, shown);
  if (reason !== undefined) return <p class="empty">{reason}</p>;
  if (shown === "records") return <Survey noun={recordNoun(tab)} count={count} />;
  if (shown === "models") return <ModelTable key={tab} reading={reading} />;
  if (shown === "change") return <Change reading={reading} text={entry.input as string} />;
  // Another record starts at its top; typing keeps the place.
  return <Drawings key={[tab, work.file?.id, record].join()} reading={reading} />;
}

export function Results({ reading }: { reading: Reading }): VNode {
  const views = viewsOf(reading);
  const shown = shownView(reading, view.value);
  const { entry } = reading;
  const hasName = entry.id !== "" && (reading.tab !== "expression" || reading.work.file || reading.count > 1);
  return (
    <section class="panel results" aria-label="Result">
      <div class="bar">
        <TabList
          label="View"
          prefix="view"
          panel="view"
          tabs={views}
          value={shown}
          onChange={(next) => (view.value = next)}
        />
        {shown === "tokens" && reading.lanes.length > 0 && <Controls key={reading.tab} reading={reading} />}
      </div>
      {hasName && shown !== "records" && <h2 class="record-name">{shortened(entry.title || entry.id, 300)}</h2>}
      <div id="view" role="tabpanel" aria-labelledby={`view-${shown}`}>
        <Body reading={reading} shown={shown} />
      </div>
    </section>
  );
}
