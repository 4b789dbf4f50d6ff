// Shared links. The address holds the input only after the user has asked for that, and until the next change.
import { effect } from "@preact/signals";
import { EXAMPLES } from "../catalog/examples/index.js";
import { MAX_TEXT_LENGTH } from "../limits.js";
import { grouped, messageOf } from "../wording.js";
import { textOf } from "./files.js";
import { readFragment, writeFragment } from "./link-format.js";
import { reading } from "./reading.js";
import { problem, replaceText, tab, type Workspace, workspace } from "./workspace.js";

/** The state that the address stands for. */
let linked: Workspace | undefined;

function openLink(): void {
  if (location.hash.length <= 1) return;
  try {
    const { tab: name, choices, ...shared } = readFragment(location.hash.slice(1));
    linked = undefined;
    const chosen = choices.length > 0 ? choices : EXAMPLES[name][0].choices;
    replaceText({ ...shared, choices: chosen, geneList: undefined }, name);
    linked = workspace.value;
  } catch (error) {
    problem.value = { message: `This link cannot be opened: ${messageOf(error)}.` };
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
  const entry = current.file || current.geneList ? reading.value?.entry : undefined;
  const input = entry ? { text: textOf(entry), record: 0 } : current;
  if (input.text.length > MAX_TEXT_LENGTH)
    throw new Error(`a link holds up to ${grouped(MAX_TEXT_LENGTH)} characters; send the file itself instead`);
  const choices = current.choices.filter(({ origin }) => origin !== "files");
  history.replaceState(null, "", `#${writeFragment({ ...current, ...input, choices, tab: tab.value })}`);
  linked = current;
  return location.href;
}
