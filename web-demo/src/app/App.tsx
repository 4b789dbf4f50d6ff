import type { VNode } from "preact";
import { type Tab, TAB_NAMES, TABS, type Tool, TOOLS } from "../catalog/tabs.js";
import { Editor } from "../editor/Editor.js";
import { Examples } from "../editor/Examples.js";
import { Notices } from "../editor/Notices.js";
import { Tokenizers } from "../models/Tokenizers.js";
import { Ids } from "../results/Ids.js";
import { Results } from "../results/Results.js";
import { shownView } from "../results/views.js";
import { opening } from "../state/files.js";
import { isBusy, reading } from "../state/reading.js";
import { show, tab, tool, view } from "../state/workspace.js";
import { TabList } from "../ui/TabList.js";
import { DropZone } from "./DropZone.js";
import { Footer, StorageWarning } from "./Footer.js";
import { Header } from "./Header.js";
import { Problem } from "./Problem.js";
import { ToolPage } from "./ToolPage.js";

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

const SECTIONS = [...TAB_NAMES.map((name) => [name, TABS[name].title]), ...Object.entries(TOOLS)] as [
  Tab | Tool,
  string,
][];

function Workbench(): VNode {
  return (
    <>
      <div class="column">
        <Editor />
        <Notices />
        <Examples />
      </div>
      <div class="column">
        <Tokenizers />
        <Output />
      </div>
    </>
  );
}

export function App(): VNode {
  const section = tool.value ?? tab.value;
  return (
    <>
      <Activity />
      <Header />
      <main>
        <TabList
          label="Kind of input"
          prefix="kind"
          panel="workspace"
          tabs={SECTIONS}
          value={section}
          onChange={show}
        />
        <StorageWarning />
        <Problem />
        <div id="workspace" role="tabpanel" aria-labelledby={`kind-${section}`}>
          {tool.value ? <ToolPage key={tool.value} name={tool.value} /> : <Workbench />}
        </div>
      </main>
      <Footer />
      <DropZone />
    </>
  );
}
