import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Choice, DEFAULT_HUB, hub, HUB_ID, keyOf, OFFERS, titleOf } from "../catalog/tokenizers.js";
import { MAX_TOKENIZERS } from "../limits.js";
import { openModel } from "../state/files.js";
import { addChoice, hubAccess, loaded, offersFor } from "../state/models.js";
import { tab, workspace } from "../state/workspace.js";
import { Dialog, FileButton, onFields } from "../ui/controls.js";
import type { HubAccess } from "../worker/types.js";

/** Takes a preset's name, a hub id, or the address of a model's page. */
function choiceFor(typed: string): Choice | undefined {
  const id = typed.replace(/^https:\/\/(?:huggingface|hf)\.co\/([^/]+\/[^/?#]+).*/, "$1");
  return OFFERS.find(({ choice }) => choice.source === id)?.choice ?? (HUB_ID.test(id) ? hub(id) : undefined);
}

/** Closing, rather than just removing, gives the focus back to the button that opened it. */
const close = (): void => document.querySelector("dialog")?.close();

function HubSettings(): VNode {
  const { hubUrl, token } = hubAccess.value;
  const set = (changes: Partial<HubAccess>): void => void (hubAccess.value = { ...hubAccess.value, ...changes });
  return (
    <details>
      <summary>A mirror, or a gated model</summary>
      <form class="fields">
        <label>
          Hub address
          <input
            type="url"
            defaultValue={hubUrl}
            onChange={({ currentTarget }) => set({ hubUrl: currentTarget.value.trim() || DEFAULT_HUB })}
          />
        </label>
        <label>
          Access token
          <input
            type="password"
            autocomplete="off"
            defaultValue={token}
            onChange={({ currentTarget }) => set({ token: currentTarget.value.trim() })}
          />
        </label>
      </form>
      <p class="muted">Both are forgotten when you leave, and neither goes into a link.</p>
    </details>
  );
}

export function AddTokenizer({ onClose }: { onClose: () => void }): VNode {
  const [isMistyped, setMistyped] = useState(false);
  const last = workspace.value.choices[MAX_TOKENIZERS - 1];

  function add(choice: Choice | undefined): void {
    setMistyped(!choice);
    if (!choice) return;
    addChoice(choice);
    close();
  }

  return (
    <Dialog title="Add a tokenizer" onClose={onClose}>
      {last && <p class="muted">Three can be compared at once, so a new one takes the place of {titleOf(last)}.</p>}
      <ul class="offers">
        {offersFor(tab.value).map(({ choice, title, description }) => (
          <li>
            <button type="button" onClick={() => add(choice)}>
              <strong>{title}</strong>
              <span class="tag">
                {choice.origin === "preset" ? "built in" : loaded.value[keyOf(choice)] ? "loaded" : "download"}
              </span>
              <span class="muted">{description}</span>
            </button>
          </li>
        ))}
      </ul>
      <h3>Any other model</h3>
      <form class="actions" onSubmit={onFields((field) => add(choiceFor(field("id"))))}>
        <input
          name="id"
          aria-label="Hub id"
          placeholder="Hub id, such as owner/name"
          autocapitalize="off"
          spellcheck={false}
        />
        <button class="primary">Download</button>
        <FileButton
          label="Open its files"
          multiple
          onPick={(files) => {
            void openModel(files);
            close();
          }}
        />
      </form>
      {isMistyped && (
        <p class="error" role="alert">
          A hub id has the form owner/name.
        </p>
      )}
      <p class="muted">
        Only the tokenizer's files are read, never the weights. You can also drop them, or their folder, on the page.
      </p>
      <HubSettings />
    </Dialog>
  );
}
