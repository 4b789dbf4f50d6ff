import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { isSequence, TABS } from "../catalog/tabs.js";
import { textOf } from "../state/as-text.js";
import { unitOf } from "../state/units.js";
import { MAX_TEXT_LENGTH } from "../base/limits.js";
import { Records } from "../records/Records.js";
import { closeFile, openFiles, openGeneList, opening, readAgain } from "../state/files.js";
import { currentReading, type Reading } from "../state/reading.js";
import { fixes, replace, setFix, tab, update, workspace } from "../state/workspace.js";
import { Checkbox, FileButton, IconButton, TextButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { counted } from "../base/wording.js";
import { Examples } from "./Examples.js";
import { HintsForm } from "./HintsForm.js";
import { TextInput } from "./TextInput.js";

function OpenFile({ name, reading }: { name: string; reading: Reading | undefined }): VNode {
  const text = useMemo(() => {
    const length = reading?.work.file ? reading.entry.input.length : 0;
    return reading && length > 0 && length <= MAX_TEXT_LENGTH ? textOf(reading) : "";
  }, [reading]);
  return (
    <div class="open-file">
      <Icon name="file" />
      <strong>{name}</strong>
      {text !== "" && text.length <= MAX_TEXT_LENGTH && (
        <TextButton onClick={() => replace({ text, file: undefined })}>Edit as text</TextButton>
      )}
      <IconButton icon="close" label="Close the file" onClick={closeFile} />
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

/** Says what was guessed or left out, with the means to have it otherwise. */
function HowItIsRead({ reading }: { reading: Reading }): VNode {
  const { spacing, notes, columns, lanes, entry, work } = reading;
  const isFolded = useMemo(
    () => lanes.some(({ isCaseFolded }) => isCaseFolded) && /[a-z]/.test(entry.input as string),
    [reading],
  );
  return (
    <>
      {spacing !== undefined && (
        <p class="muted spacing">
          {work.keepsSpacing ? "Given to the models too" : "Left out"}: {spacing}.{" "}
          <TextButton onClick={() => update({ keepsSpacing: !work.keepsSpacing })}>
            {work.keepsSpacing ? "Leave out" : "Read as typed"}
          </TextButton>
        </p>
      )}
      {isFolded && <p class="muted">Lower case is read as upper case, unless it means something to the model.</p>}
      {notes && <p class="muted">{notes.join(" ")}</p>}
      {columns && (
        <details>
          <summary>Other columns</summary>
          <HintsForm
            names={["column", "idColumn", "header"]}
            columns={columns}
            given={work.hints}
            onSubmit={(hints) => void readAgain({ ...hints, format: work.hints.format })}
          />
        </details>
      )}
    </>
  );
}

export function Editor(): VNode {
  const { file, geneList } = workspace.value;
  const isExpression = tab.value === "expression";
  const reading = currentReading.value;
  return (
    <section class="panel editor" aria-label="Input">
      <div class="bar">
        <h2>{TABS[tab.value].editor}</h2>
        <span class="muted size">
          {opening.value === undefined
            ? reading && counted(reading.entry.input.length, unitOf(reading))
            : `Reading ${opening.value}…`}
        </span>
      </div>
      {file ? <OpenFile name={file.name} reading={reading} /> : <TextInput key={tab.value} />}
      {reading && <HowItIsRead reading={reading} />}
      {reading && <Records reading={reading} />}
      <div class="actions">
        <FileButton label="Open a file" multiple onPick={openFiles} />
        {isExpression && <FileButton label="Open a gene list" onPick={([list]) => void openGeneList(list)} />}
        {isSequence(tab.value) && (
          <Checkbox
            label="Clean case, digits, T or U"
            checked={"clean" in fixes.value}
            onChange={(on) => setFix({ clean: true }, on)}
          />
        )}
        {fixes.value.truncation && (
          <Checkbox label="Cut to the limit" checked onChange={(on) => setFix({ truncation: true }, on)} />
        )}
      </div>
      {isExpression && <GeneOrder listName={geneList?.name} />}
      <Examples />
    </section>
  );
}
