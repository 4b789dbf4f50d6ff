import type { TargetedKeyboardEvent, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { CONTROLS } from "../base/failure.js";
import { MAX_TOKENIZERS } from "../base/limits.js";
import { DEFAULT_HUB, hubChoiceFrom, hubUrlFrom } from "../catalog/hub.js";
import { type Choice, isAmong, type Offer, titleOf } from "../catalog/tokenizers.js";
import { openModel } from "../state/files.js";
import { addedModelFor, addedModels, choose } from "../state/models.js";
import { accessToken, hubUrl } from "../state/preferences.js";
import { choices, tab } from "../state/workspace.js";
import { closeDialog, Dialog, FileButton, onFields } from "../ui/controls.js";
import { groupedOffers } from "../work/offers.js";

function pick(choice: Choice, slot: number | undefined): void {
  choose(choice, slot);
  closeDialog();
}

function pickFiles(files: File[], slot: number | undefined, rule?: string): void {
  void openModel(files, { slot, rule });
  closeDialog();
}

function HubAccess(): VNode {
  const [isMistyped, setMistyped] = useState(false);
  function setAddress(typed: string): void {
    const address = hubUrlFrom(typed);
    setMistyped(address === undefined);
    if (address !== undefined) hubUrl.value = address;
  }
  return (
    <details open={hubUrl.peek() !== DEFAULT_HUB}>
      <summary>A mirror, or a gated model</summary>
      <form class="fields">
        <label>
          {CONTROLS.hubUrl}
          <input
            inputMode="url"
            spellcheck={false}
            defaultValue={hubUrl.peek()}
            onChange={({ currentTarget }) => setAddress(currentTarget.value)}
          />
        </label>
        {isMistyped && (
          <p class="error" role="alert">
            That is not a web address, so models still come from {hubUrl.value}.
          </p>
        )}
        <label>
          {CONTROLS.token}
          <input
            type="password"
            autocomplete="off"
            defaultValue={accessToken.peek()}
            onChange={({ currentTarget }) => (accessToken.value = currentTarget.value.trim())}
          />
        </label>
      </form>
      <p class="muted">The address is remembered. The token is forgotten when you leave. Neither goes into a link.</p>
    </details>
  );
}

function OfferButton({ offer, slot }: { offer: Offer; slot: number | undefined }): VNode {
  const { choice, title, description, needsFiles } = offer;
  const isDownload = choice.origin === "hub" && !addedModelFor(choice);
  const content = (
    <>
      <strong>{title}</strong>
      <span class="tag">
        {isAmong(choice, choices.value) ? "chosen" : needsFiles ? "open its files" : isDownload && "download"}
      </span>
      <span class="muted">{description}</span>
    </>
  );
  return needsFiles ? (
    <FileButton multiple onPick={(files) => pickFiles(files, slot, choice.source)}>
      {content}
    </FileButton>
  ) : (
    <button type="button" onClick={() => pick(choice, slot)}>
      {content}
    </button>
  );
}

/** The arrow keys move the focus, and only Enter or a click chooses. */
function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input[type=search], button")];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}

function Offers({ slot }: { slot: number | undefined }): VNode {
  const [search, setSearch] = useState("");
  const list = useRef<HTMLDivElement>(null);
  const groups = groupedOffers(tab.value, addedModels.value, search);
  const typedModel = hubChoiceFrom(search, hubUrl.value);
  if (typedModel && groups.length === 0)
    groups.push(["From the hub", [{ choice: typedModel, kind: "text", title: typedModel.source, description: "" }]]);
  return (
    <div class="picker" onKeyDown={moveFocus}>
      <form role="search" onSubmit={onFields(() => search.trim() && list.current?.querySelector("button")?.click())}>
        <input
          autofocus
          type="search"
          aria-label="Find a model"
          placeholder="Find a model"
          autocapitalize="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </form>
      <div ref={list} class="offers">
        {groups.map(([group, offers]) => (
          <section key={group}>
            <h3>{group}</h3>
            <ul aria-label={group}>
              {offers.map((offer) => (
                <li key={offer.choice.source}>
                  <OfferButton offer={offer} slot={slot} />
                </li>
              ))}
            </ul>
          </section>
        ))}
        {groups.length === 0 && <p class="muted">No model here has that name. Give its hub id or its files below.</p>}
      </div>
    </div>
  );
}

/** With a slot, the choice takes that tokenizer's place. */
export function Picker({ slot, onClose }: { slot: number | undefined; onClose: () => void }): VNode {
  const [isMistyped, setMistyped] = useState(false);
  const last = slot === undefined && choices.value[MAX_TOKENIZERS - 1];
  const download = onFields((field) => {
    const choice = hubChoiceFrom(field("id"), hubUrl.value);
    setMistyped(!choice);
    if (choice) pick(choice, slot);
  });
  return (
    <Dialog title={slot === undefined ? "Add a tokenizer" : `Change tokenizer ${slot + 1}`} onClose={onClose}>
      {last && <p class="muted">Three can be compared at once, so a new one takes the place of {titleOf(last)}.</p>}
      <Offers slot={slot} />
      <h3>Any other model</h3>
      <form class="actions" onSubmit={download}>
        <input
          name="id"
          aria-label="Hub id"
          placeholder="Hub id, such as owner/name"
          autocapitalize="off"
          spellcheck={false}
        />
        <button class="primary">Download</button>
        <FileButton label="Open its files" multiple onPick={(files) => pickFiles(files, slot)} />
      </form>
      {isMistyped && (
        <p class="error" role="alert">
          A hub id has the form owner/name.
        </p>
      )}
      <p class="muted">
        Only the tokenizer's files are read, never the weights. You can also drop them, or their folder, on the page.
      </p>
      <HubAccess />
    </Dialog>
  );
}
