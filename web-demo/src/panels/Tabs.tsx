import type { TargetedKeyboardEvent, VNode } from "preact";
import { TAB_NAMES, TABS } from "../catalog/tabs.js";
import { tab, update } from "../state/workspace.js";

function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
  const index = TAB_NAMES.indexOf(tab.value);
  const targets: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
  const target = targets[event.key];
  if (target === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const name = TAB_NAMES.at(target % TAB_NAMES.length);
  update({}, name);
  document.getElementById(`tab-${name}`)?.focus();
}

export function Tabs(): VNode {
  return (
    <div class="tabs" role="tablist" aria-label="Kind of input" onKeyDown={onKeyDown}>
      {TAB_NAMES.map((name) => (
        <button
          type="button"
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === tab.value}
          aria-controls="workspace"
          tabIndex={name === tab.value ? 0 : -1}
          onClick={() => update({}, name)}
        >
          {TABS[name].title}
        </button>
      ))}
    </div>
  );
}
