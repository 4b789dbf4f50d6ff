import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { MAX_TEXT_LENGTH } from "../base/limits.js";
import { counted, listed, sentence } from "../base/wording.js";
import { TABS } from "../catalog/tabs.js";
import { titleOf } from "../catalog/tokenizers.js";
import { Records } from "../records/Records.js";
import { currentReading, type Reading, textOf, unitOf } from "../state/reading.js";
import { closeFile, openFiles, openGeneList, opening, readAgain } from "../state/files.js";
import { replace, setFixes, tab, update, workspace } from "../state/workspace.js";
import { Checkbox, FileButton, OpenFile, Segments, TextButton } from "../ui/controls.js";
import { type Fixes, UNITS } from "../work/work.js";
import { HintsForm } from "./HintsForm.js";
import { TextInput } from "./TextInput.js";

function FileInput({ name, reading }: { name: string; reading: Reading | undefined }): VNode {
  const text = useMemo(() => {
    const length = reading?.work.file ? reading.entry.input.length : 0;
    return reading && length > 0 && length <= MAX_TEXT_LENGTH ? textOf(reading) : "";
  }, [reading]);
  const fixes = { ...workspace.value.fixes, unit: reading?.lanes[0]?.options.unit };
  return (
    <OpenFile noun="file" onClose={closeFile}>
      <strong>{name}</strong>
      {text !== "" && text.length <= MAX_TEXT_LENGTH && (
        <TextButton onClick={() => replace({ text, file: undefined, hints: {}, record: 0, fixes })}>
          Edit as text
        </TextButton>
      )}
    </OpenFile>
  );
}

function GeneOrder({ listName }: { listName: string | undefined }): VNode {
  return listName === undefined ? (
    <p class="muted">
      A model expects its own genes in its own order. Open its gene list to put your table in that order.
    </p>
  ) : (
    <OpenFile noun="gene list" onClose={() => update({ geneList: undefined })}>
      <span>
        In the order of <strong>{listName}</strong>
      </span>
    </OpenFile>
  );
}

const UNIT_NAMES = { log: "As given", tpm: "TPM", counts: "Counts", fpkm: "FPKM" };

/** `shown` is the unit that the values were read in. */
function Unit({ unit, shown }: { unit: Fixes["unit"]; shown: Fixes["unit"] }): VNode {
  return (
    <div class="actions" id="unit" tabIndex={-1}>
      <Segments
        label="Unit"
        options={UNITS.map((name) => [name, UNIT_NAMES[name]])}
        value={unit ?? shown ?? "log"}
        onChange={(chosen) => setFixes({ unit: chosen })}
      />
      <p class="muted">
        {!unit && shown && "The unit is told from the values. "}
        {(unit ?? shown ?? "log") === "log" ? "They are binned as they are." : "The models get log10(1 + TPM)."}
      </p>
    </div>
  );
}

/** Says what was decided or left out, with the means to have it otherwise. */
function HowItIsRead({ reading }: { reading: Reading }): VNode {
  const { notes, columns, lanes, work } = reading;
  const mends = [...new Set(lanes.flatMap((lane) => lane.mends))].map((mend) => {
    const models = lanes.filter((lane) => lane.mends.includes(mend)).map(({ choice }) => titleOf(choice));
    return sentence(models.length < lanes.length ? `for ${listed(models)}, ${mend}` : mend);
  });
  return (
    <>
      <p class="muted how-read" role="status">
        {[...notes, ...mends].join(" ")}
      </p>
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
  const { file, geneList, fixes, verbatim } = workspace.value;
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
      {file ? <FileInput name={file.name} reading={reading} /> : <TextInput key={tab.value} />}
      {reading && <HowItIsRead reading={reading} />}
      {reading && <Records reading={reading} />}
      <div class="actions">
        <FileButton label="Open a file" multiple onPick={openFiles} />
        {isExpression && <FileButton label="Open a gene list" onPick={([list]) => void (list && openGeneList(list))} />}
        <Checkbox id="verbatim" label="Read as typed" checked={verbatim} onChange={(on) => update({ verbatim: on })} />
        {fixes.clean && <Checkbox id="clean" label="Clean" checked onChange={() => setFixes({ clean: false })} />}
        {fixes.truncation && (
          <Checkbox id="truncation" label="Cut to the limit" checked onChange={() => setFixes({ truncation: false })} />
        )}
      </div>
      {isExpression && <Unit unit={fixes.unit} shown={reading?.unit} />}
      {isExpression && <GeneOrder listName={geneList?.name} />}
    </section>
  );
}
