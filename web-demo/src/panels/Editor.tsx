import { createRef, type VNode } from "preact";
import { EXAMPLES } from "../catalog/examples/index.js";
import { isSequence, TABS } from "../catalog/tabs.js";
import { MAX_TEXT_LENGTH } from "../limits.js";
import { openFiles, openGeneList, opening, textOf } from "../state/files.js";
import { reading } from "../state/reading.js";
import { showExample, tab, update, workspace } from "../state/workspace.js";
import { Checkbox, FileButton, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { counted } from "../wording.js";
import { Records } from "./Records.js";

const textarea = createRef<HTMLTextAreaElement>();

/** Selects the tag, or else the character, at an offset. */
export function selectInEditor(offset: number): void {
  const editor = textarea.current;
  const tag = /^<\/?\w+>/.exec(editor?.value.slice(offset, offset + 40) ?? "");
  editor?.focus();
  editor?.setSelectionRange(offset, offset + (tag?.[0].length ?? 1));
}

function OpenFile({ name }: { name: string }): VNode {
  const entry = reading.value?.entry;
  const canEdit = entry && entry.input.length > 0 && entry.input.length <= MAX_TEXT_LENGTH;
  return (
    <div class="open-file">
      <Icon name="file" />
      <strong>{name}</strong>
      {canEdit && (
        <button type="button" onClick={() => update({ text: textOf(entry), file: undefined, record: 0 })}>
          Edit as text
        </button>
      )}
      <IconButton icon="close" label="Close the file" onClick={() => update({ file: undefined, record: 0 })} />
    </div>
  );
}

function GeneOrder(): VNode {
  const { geneList } = workspace.value;
  return geneList ? (
    <div class="open-file">
      <span>
        In the order of <strong>{geneList.name}</strong>
      </span>
      <IconButton icon="close" label="Close the gene list" onClick={() => void openGeneList(undefined)} />
    </div>
  ) : (
    <p class="muted">
      A model expects its own genes in its own order: 19,062 of them for BulkRNABert. Open its gene list to put your
      table in that order.
    </p>
  );
}

export function Editor(): VNode {
  const { text, file, clean, isTpm } = workspace.value;
  const words = TABS[tab.value];
  const examples = EXAMPLES[tab.value];
  const matching = file ? [] : examples.filter((candidate) => candidate.text === text);
  const example = matching.find((candidate) => Boolean(candidate.isTpm) === isTpm) ?? matching[0];
  const current = reading.value?.tab === tab.value ? reading.value : undefined;
  return (
    <section class="panel editor" aria-label="Input">
      <div class="bar">
        <h2>
          <label for="input">{words.editor}</label>
        </h2>
        <span class="muted size" role={opening.value === undefined ? undefined : "status"}>
          {opening.value === undefined
            ? current && counted(current.entry.input.length, words.unit)
            : `Reading ${opening.value}…`}
        </span>
      </div>
      {file ? (
        <OpenFile name={file.source.name} />
      ) : (
        <textarea
          ref={textarea}
          id="input"
          class={tab.value}
          value={text}
          placeholder={words.placeholder}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          autocorrect="off"
          translate={false}
          onInput={(event) => update({ text: event.currentTarget.value })}
        />
      )}
      {current && <Records reading={current} />}
      <div class="actions">
        <FileButton label="Open a file" multiple onPick={openFiles} />
        {tab.value === "expression" && (
          <FileButton label="Open a gene list" onPick={([list]) => void openGeneList(list)} />
        )}
        {isSequence(tab.value) && (
          <Checkbox
            label="Clean case, spaces, digits"
            checked={clean}
            onChange={(checked) => update({ clean: checked })}
          />
        )}
      </div>
      {tab.value === "expression" && <GeneOrder />}
      <div class="examples" role="group" aria-label="Examples">
        {examples.map((candidate) => (
          <button type="button" aria-pressed={candidate === example} onClick={() => showExample(candidate)}>
            {candidate.title}
          </button>
        ))}
      </div>
      {example && (
        <div class="lesson">
          <p>{example.lesson}</p>
          <p class="muted">{example.credit}</p>
        </div>
      )}
    </section>
  );
}
