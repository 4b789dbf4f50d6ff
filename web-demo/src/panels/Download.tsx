import type { VNode } from "preact";
import { type Choice, keyOf, titleOf } from "../catalog/tokenizers.js";
import { cancelDownload, download, downloads } from "../state/models.js";
import { Icon } from "../ui/Icon.js";
import { grouped } from "../wording.js";

/** A hub model that is waiting for a click, on its way, or out of reach. */
export function Download({ choice }: { choice: Choice }): VNode {
  const state = downloads.value[keyOf(choice)];
  if (state && "progress" in state) {
    const { file = "Asking the hub…", loaded: bytes = 0, total } = state.progress ?? {};
    return (
      <div class="download">
        <p class="muted">{bytes > 0 ? `${file}: ${grouped(Math.ceil(bytes / 1000))} kB` : file}</p>
        {total ? <progress aria-label="Download" value={bytes} max={total} /> : <progress aria-label="Download" />}
        <button type="button" onClick={() => cancelDownload(choice)}>
          Cancel
        </button>
      </div>
    );
  }
  return (
    <div class="download">
      {state ? (
        <p class="error" role="alert">
          {state.failure}
        </p>
      ) : (
        <p class="muted">Its vocabulary is on the Hugging Face Hub. Your input is not sent there.</p>
      )}
      <button type="button" class="primary" onClick={() => void download(choice)}>
        <Icon name="download" />
        {state ? "Try again" : `Download ${titleOf(choice)}`}
      </button>
    </div>
  );
}
