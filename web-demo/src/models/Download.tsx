import type { VNode } from "preact";
import { grouped } from "../base/wording.js";
import { type Choice, keyOf, type Offer, titleOf } from "../catalog/tokenizers.js";
import { cancelDownload, choose, load, loadings } from "../state/models.js";
import { DownloadButton, TextButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";

/** A model that is waiting for a click, on its way, or out of reach. */
export function Download({ choice }: { choice: Choice }): VNode {
  const state = loadings.value[keyOf(choice)];
  const failure = state && "failure" in state ? state.failure : undefined;
  if (choice.origin === "files") return <p class={failure ? "error" : "muted"}>{failure ?? "Reading its files…"}</p>;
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
      {failure ? (
        <p class="error" role="alert">
          {failure}
        </p>
      ) : (
        <p class="muted">Its vocabulary is on the Hugging Face Hub. Your input is not sent there.</p>
      )}
      <DownloadButton class="primary" onClick={() => void load(choice)}>
        {failure ? "Try again" : `Download ${titleOf(choice)}`}
      </DownloadButton>
    </div>
  );
}

/** Published models, each a click away. */
export function HubOffers({
  label,
  offers,
  onPick = choose,
}: {
  label: string;
  offers: Offer[];
  onPick?: (choice: Choice) => void;
}): VNode | null {
  return offers.length === 0 ? null : (
    <p class="muted hub-offers">
      {label}
      {offers.map(({ choice, title }) => (
        <TextButton onClick={() => onPick(choice)}>
          <Icon name="download" />
          {title}
        </TextButton>
      ))}
    </p>
  );
}
