import type { VNode } from "preact";
import { TAB_NAMES, TABS } from "../catalog/tabs.js";
import { Editor } from "../editor/Editor.js";
import { Examples } from "../editor/Examples.js";
import { Notices } from "../editor/Notices.js";
import { Tokenizers } from "../models/Tokenizers.js";
import { Ids } from "../results/Ids.js";
import { Results } from "../results/Results.js";
import { shownView } from "../results/views.js";
import { opening } from "../state/files.js";
import { isBusy, reading } from "../state/reading.js";
import { show, tab, view } from "../state/workspace.js";
import { TabList } from "../ui/TabList.js";
import { DropZone } from "./DropZone.js";
import { Footer, StorageWarning } from "./Footer.js";
import { Header } from "./Header.js";
import { Problem } from "./Problem.js";

function Output(): VNode | null {
  const current = reading.value;
  return current ? (
    <>
      <Results reading={current} />
      {shownView(current, view.value) === "tokens" && <Ids reading={current} />}
    </>
  ) : null;
}

/** A bar that shows only if the work takes a while. */
function Activity(): VNode {
  return <div class="activity" data-busy={String(isBusy.value || opening.value !== undefined)} />;
}

export function App(): VNode {
  return (
    <>
      <Activity />
      <Header />
      <main>
        <TabList
          label="Kind of input"
          prefix="kind"
          panel="workspace"
          tabs={TAB_NAMES.map((name) => [name, TABS[name].title])}
          value={tab.value}
          onChange={show}
        />
        <StorageWarning />
        <Problem />
        <div id="workspace" role="tabpanel" aria-labelledby={`kind-${tab.value}`}>
          <div class="column">
            <Editor />
            <Notices />
            <Examples />
          </div>
          <div class="column">
            <Tokenizers />
            <Output />
          </div>
        </div>
      </main>
      <Footer />
      <DropZone />
    </>
  );
}
