import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { isSequence, TABS } from "../catalog/tabs.js";
import { MAX_TEXT_LENGTH } from "../limits.js";
import { openFiles, openGeneList, opening, textOf } from "../state/files.js";
import { reading } from "../state/reading.js";
import { replaceText, tab, update, workspace } from "../state/workspace.js";
import { Checkbox, FileButton, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { counted } from "../wording.js";
import type { Entry } from "../worker/types.js";
import { Examples } from "./Examples.js";
import { Records } from "./Records.js";
import { TextInput } from "./TextInput.js";

function OpenFile({ name, entry }: { name: string; entry: Entry | undefined }): VNode {
  const text = useMemo(() => (entry && entry.input.length <= MAX_TEXT_LENGTH ? textOf(entry) : ""), [entry]);
  return (
    <div class="open-file">
      <Icon name="file" />
      <strong>{name}</strong>
      {text !== "" && text.length <= MAX_TEXT_LENGTH && (
        <button type="button" onClick={() => replaceText({ text })}>
          Edit as text
        </button>
      )}
      <IconButton icon="close" label="Close the file" onClick={() => update({ file: undefined, record: 0 })} />
    </div>
  );
}

function GeneOrder({ listName }: { listName: string | undefined }): VNode {
  return listName === undefined ? (
    <p class="muted">
      A model expects its own genes in its own order. Open its gene list to put your table in that order.
    </p>
  ) : (
    <div class="open-file">
      <span>
        In the order of <strong>{listName}</strong>
      </span>
      <IconButton icon="close" label="Close the gene list" onClick={() => void openGeneList(undefined)} />
    </div>
  );
}

export function Editor(): VNode {
  const { file, geneList, clean } = workspace.value;
  const { editor, unit } = TABS[tab.value];
  const isExpression = tab.value === "expression";
  const current = reading.value?.tab === tab.value ? reading.value : undefined;
  return (
    <section class="panel editor" aria-label="Input">
      <div class="bar">
        <h2>{editor}</h2>
        <span class="muted size">
          {opening.value === undefined
            ? current && counted(current.entry.input.length, unit)
            : `Reading ${opening.value}…`}
        </span>
      </div>
      {file ? <OpenFile name={file.source.name} entry={current?.entry} /> : <TextInput />}
      {current && <Records key={current.file?.source} reading={current} />}
      <div class="actions">
        <FileButton label="Open a file" multiple onPick={openFiles} />
        {isExpression && <FileButton label="Open a gene list" onPick={([list]) => void openGeneList(list)} />}
        {isSequence(tab.value) && (
          <Checkbox
            label="Clean case, spaces, digits"
            checked={clean}
            onChange={(checked) => update({ clean: checked })}
          />
        )}
      </div>
      {isExpression && <GeneOrder listName={geneList?.name} />}
      <Examples />
    </section>
  );
}
