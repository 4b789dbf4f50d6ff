// Shared links. The address holds the input only after the user has asked for that, and until the next change.
import { batch, effect } from "@preact/signals";
import type { Tab } from "../catalog/tabs.js";
import { reasonOf } from "../base/failure.js";
import { textOf } from "./as-text.js";
import { MAX_TEXT_LENGTH } from "../base/limits.js";
import { grouped } from "../base/wording.js";
import { readFragment, writeFragment } from "../work/link-format.js";
import { currentReading } from "./reading.js";
import { saveNow } from "./storage.js";
import { changed, replaced, type Workspace } from "../work/work.js";
import { freshWorkspace, problem, tab, transform, view, workspace, workspaces } from "./workspace.js";

/** What the address stands for, and the work that a link has hidden. */
let linked: { name: Tab; shown: Workspace; hidden?: Workspace } | undefined;

/** For Back, and for another link: one that was only looked at leaves no trace. */
function leaveLink(): void {
  const { name, hidden } = linked ?? {};
  linked = undefined;
  if (hidden) transform(() => hidden, name);
}

function openLink(): void {
  if (location.hash.length <= 1) return leaveLink();
  try {
    const { tab: name, ...shared } = readFragment(location.hash.slice(1));
    const fresh = freshWorkspace(name);
    const choices = shared.choices.length > 0 ? shared.choices : fresh.choices;
    batch(() => {
      leaveLink();
      saveNow();
      const hidden = workspaces.value[name];
      const shown = replaced(hidden, { ...fresh, ...shared, choices, suggested: choices, origin: "link" });
      transform(() => shown, name);
      linked = { name, shown, hidden };
      view.value = shared.variant !== "" || shared.pinned !== undefined ? "change" : "tokens";
    });
  } catch (error) {
    problem.value = { message: `This link cannot be opened: ${reasonOf(error)}.` };
  }
}

export function followLinks(): void {
  openLink();
  addEventListener("hashchange", openLink);
  effect(() => {
    if (workspace.value === linked?.shown || !linked) return;
    const { name } = linked;
    linked = undefined;
    history.replaceState(null, "", location.pathname + location.search);
    // The address no longer holds it, so storage must.
    workspaces.value = { ...workspaces.peek(), [name]: changed(workspaces.peek()[name], {}) };
  });
}

/** Puts the state into the address, and gives that. Of a file, the record on show is shared. */
export function makeLink(): string {
  const current = workspace.value;
  const needsMore = current.file || current.geneList || Object.keys(current.hints).length > 0;
  const open = needsMore ? currentReading.value : undefined;
  const input = open ? { text: textOf(open), record: 0, keepsSpacing: true } : current;
  if (input.text.length + (current.pinned?.length ?? 0) > MAX_TEXT_LENGTH)
    throw new Error(`a link holds up to ${grouped(MAX_TEXT_LENGTH)} characters; send the file itself instead`);
  const choices = current.choices.filter(({ origin }) => origin !== "files");
  history.replaceState(null, "", `#${writeFragment({ ...current, ...input, choices, tab: tab.value })}`);
  linked = { name: tab.value, shown: current };
  return location.href;
}
