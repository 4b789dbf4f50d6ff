// Shared links. The address holds the input only after the user has asked for that, and until the next change.
import { batch, effect } from "@preact/signals";
import { reasonOf } from "../base/failure.js";
import { MAX_TEXT_LENGTH } from "../base/limits.js";
import { counted, grouped } from "../base/wording.js";
import { recordNoun } from "../catalog/tabs.js";
import { titleOf } from "../catalog/tokenizers.js";
import { readFragment, writeFragment } from "../work/link-format.js";
import { needsLengths, replaced, type Workspace } from "../work/work.js";
import { currentReading, textOf } from "./reading.js";
import { freshWorkspace, guest, problem, show, tab, view, workspace, workspaces } from "./workspace.js";

/** Marks the entry of the history that Share wrote. It stands for the stored work, of which a link holds only part. */
const OWN = "own work";

/** The work that the address stands for, if that is no guest. */
let shared: Workspace | undefined;

export const forgetAddress = (): void => history.replaceState(null, "", location.pathname + location.search);

function openLink(): void {
  shared = history.state === OWN ? workspace.value : undefined;
  if (shared || location.hash.length <= 1) return void (guest.value = undefined);
  try {
    const { tab: name, view: linkedView, ...linked } = readFragment(location.hash.slice(1));
    const fresh = freshWorkspace(name);
    const choices = linked.choices.length > 0 ? linked.choices : fresh.choices;
    batch(() => {
      const work = { ...fresh, ...linked, choices, suggested: choices };
      guest.value = { tab: name, workspace: replaced(workspaces.value[name], work) };
      view.value = linkedView;
      show(name);
    });
  } catch (error) {
    problem.value = { message: `This link cannot be opened: ${reasonOf(error)}.` };
  }
}

export function followLinks(): void {
  openLink();
  addEventListener("hashchange", openLink);
  let hadGuest = false;
  effect(() => {
    const [hasGuest, current] = [guest.value !== undefined, workspace.value];
    const isOutdated = shared ? shared !== current : hadGuest && !hasGuest;
    hadGuest = hasGuest;
    if (!isOutdated) return;
    shared = undefined;
    forgetAddress();
  });
}

/** Puts the state into the address, and gives that with what it leaves out. Of a file, the record on show is shared. */
export function makeLink(): { href: string; leftOut: string[] } {
  const current = workspace.value;
  const reading = currentReading.value;
  const open = current.file || current.geneList || Object.keys(current.hints).length > 0 ? reading : undefined;
  const input = open ? { text: textOf(open), record: 0 } : current;
  if (input.text.length + (current.pinned?.length ?? 0) > MAX_TEXT_LENGTH)
    throw new Error(`a link holds up to ${grouped(MAX_TEXT_LENGTH)} characters; send the file itself instead`);

  const choices = current.choices.filter(({ origin }) => origin !== "files");
  // The values of an open record are TPM already.
  const fixes = { ...current.fixes, unit: open && needsLengths(open.unit) ? ("tpm" as const) : reading?.unit };
  const fragment = writeFragment({ ...current, ...input, choices, fixes, tab: tab.value, view: view.value });
  shared = guest.value?.tab === tab.value ? undefined : current;
  history.replaceState(shared && OWN, "", `#${fragment}`);

  const { missing = [], aliases = [] } = open?.genes ?? {};
  const leftOut = [
    ...current.choices.filter((choice) => !choices.includes(choice)).map((choice) => `the model ${titleOf(choice)}`),
    open && open.count > 1 && counted(open.count - 1, `other ${recordNoun(tab.value)}`),
    missing.length > 0 && `the marks on ${counted(missing.length, "missing gene")}, whose value it gives as 0`,
    aliases.some(({ length }) => length > 0) && "the genes' other names",
  ];
  return { href: location.href, leftOut: leftOut.filter((part) => typeof part === "string") };
}
