import type { VNode } from "preact";
import { sentence } from "../base/wording.js";
import { type Choice, modelNameOf, offerFor, titleOf } from "../catalog/tokenizers.js";
import { addedModelFor, load, removeModel, renameModel } from "../state/models.js";
import { closeDialog, Dialog, onFields } from "../ui/controls.js";
import { describeOrigin } from "../work/added.js";
import { ExportButton } from "./ExportButton.js";

/** Where a model came from, and all that can be done with it. */
export function About({ choice, onClose }: { choice: Choice; onClose: () => void }): VNode {
  const model = addedModelFor(choice);
  const thenClose = (act: () => unknown) => (): void => {
    closeDialog();
    act();
  };
  return (
    <Dialog title={titleOf(choice)} onClose={onClose}>
      <p>{model ? describeOrigin(model) : sentence(offerFor(choice)?.description ?? "Not loaded")}</p>
      {model && (
        <form
          class="actions"
          onSubmit={onFields((field) => thenClose(() => renameModel(choice, field("title") || choice.source))())}
        >
          <input name="title" aria-label="Name" defaultValue={modelNameOf(choice)} autocomplete="off" />
          <button>Rename</button>
          {model.hubUrl !== undefined && (
            <button type="button" onClick={thenClose(() => load(choice, "origin"))}>
              Fetch again
            </button>
          )}
          <button type="button" onClick={thenClose(() => removeModel(choice))}>
            Remove from this browser
          </button>
        </form>
      )}
      <ExportButton choice={choice} />
    </Dialog>
  );
}
