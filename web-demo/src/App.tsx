import type { VNode } from "preact";
import { DropZone } from "./panels/DropZone.js";
import { Editor } from "./panels/Editor.js";
import { Header } from "./panels/Header.js";
import { Ids } from "./panels/Ids.js";
import { Notices } from "./panels/Notices.js";
import { Problem } from "./panels/Problem.js";
import { Results } from "./panels/Results.js";
import { Tabs } from "./panels/Tabs.js";
import { Tokenizers } from "./panels/Tokenizers.js";
import { opening } from "./state/files.js";
import { isBusy, reading } from "./state/reading.js";
import { tab } from "./state/workspace.js";

function Output(): VNode | null {
  const current = reading.value;
  return current ? (
    <>
      <Results reading={current} />
      <Ids reading={current} />
    </>
  ) : null;
}

function CurrentNotices(): VNode | null {
  return reading.value ? <Notices reading={reading.value} /> : null;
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
        <Tabs />
        <Problem />
        <div id="workspace" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
          <div class="column">
            <Editor />
            <CurrentNotices />
          </div>
          <div class="column">
            <Tokenizers />
            <Output />
          </div>
        </div>
      </main>
      <DropZone />
    </>
  );
}
