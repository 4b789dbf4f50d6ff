import type { VNode } from "preact";
import { CONTROLS, mentionedOptions } from "../base/failure.js";
import { hintsFor, HintsForm } from "../editor/HintsForm.js";
import { openData } from "../state/files.js";
import { problem } from "../state/workspace.js";
import { IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";

/** Why the last file or link was not taken. */
export function Problem(): VNode | null {
  if (!problem.value) return null;
  const { message, retry } = problem.value;
  const names = retry ? hintsFor(retry.failure) : [];
  return (
    <div class="problem" role="alert" ref={(element) => element?.scrollIntoView({ block: "nearest" })}>
      <Icon name="warning" />
      <div>
        <p>{message}</p>
        {retry && names.length > 0 && (
          <HintsForm
            names={names}
            columns={retry.failure.columns}
            onSubmit={(hints) => void openData(retry.file, { hints })}
          />
        )}
        {retry && mentionedOptions(retry.failure).includes("verbatim") && (
          <button type="button" onClick={() => void openData(retry.file, { verbatim: true })}>
            {CONTROLS.verbatim}
          </button>
        )}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => (problem.value = undefined)} />
    </div>
  );
}
