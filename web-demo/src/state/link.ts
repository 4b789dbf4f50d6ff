// Shared links. The address holds the input only after the user has asked for that, and until the next change.
import { effect } from "@preact/signals";
import { reasonOf } from "../failure.js";
import { textOf } from "../input/as-text.js";
import { MAX_TEXT_LENGTH } from "../limits.js";
import { grouped } from "../wording.js";
import { readFragment, writeFragment } from "./link-format.js";
import { currentReading } from "./reading.js";
import { saveNow } from "./storage.js";
import { replaced, type Workspace } from "./work.js";
import { freshWorkspace, problem, tab, transform, view, workspace } from "./workspace.js";

/** The state that the address stands for, and what a link took the place of. */
let linked: Workspace | undefined;
let beneath: Workspace | undefined;

/** Back, from a link to the bare address. */
function leaveLink(): void {
  const before = linked?.origin === "link" && beneath;
  linked = undefined;
  if (before) transform(() => before);
}

function openLink(): void {
  if (location.hash.length <= 1) return leaveLink();
  try {
    const { tab: name, ...shared } = readFragment(location.hash.slice(1));
    const fresh = freshWorkspace(name);
    const choices = shared.choices.length > 0 ? shared.choices : fresh.choices;
    saveNow();
    linked = undefined;
    transform((current) => {
      if (current.origin !== "link") beneath = current;
      return replaced(current, { ...fresh, ...shared, choices, suggested: choices, origin: "link" });
    }, name);
    linked = workspace.value;
    view.value = shared.variant !== "" || shared.pinned !== undefined ? "change" : "tokens";
  } catch (error) {
    problem.value = { message: `This link cannot be opened: ${reasonOf(error)}.` };
  }
}

export function followLinks(): void {
  openLink();
  addEventListener("hashchange", openLink);
  effect(() => {
    if (workspace.value === linked || !linked) return;
    linked = undefined;
    history.replaceState(null, "", location.pathname + location.search);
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
  linked = current;
  beneath = undefined;
  return location.href;
}
