import type { VNode } from "preact";
import { CONTROLS, inSentence } from "../base/failure.js";
import { counted, listed, percent, shortened } from "../base/wording.js";
import { opening, useHandedFiles } from "../state/files.js";
import { cellsWork } from "../state/workspace.js";
import { Checkbox, FileButton, GoTo, OpenFile, Segments, Stepper } from "../ui/controls.js";
import { Lengths } from "../ui/Lengths.js";
import type { FileRef } from "../work/file-ref.js";
import type { CellReading } from "../worker/cells.js";
import { CellGenes } from "./CellGenes.js";
import { cellReading, cellSurvey, changeCells, openCellFiles } from "./state.js";
import "./cells.css";

const namesOf = (files: FileRef[]): string => files.map(({ name }) => name).join(", ");

function Input({ reading }: { reading: CellReading | undefined }): VNode {
  const { files, dictionaries, layer, verbatim } = cellsWork.value;
  const layers = [...new Set([layer, ...(reading?.file.layers ?? [])])].filter((name) => name !== undefined);
  return (
    <section class="panel editor" aria-label="Input">
      <div class="bar">
        <h2>Single cells</h2>
        <span class="muted size" role="status">
          {opening.value === undefined
            ? reading && `${counted(reading.file.count, "cell")}, ${counted(reading.file.genes, "gene")}`
            : `Reading ${opening.value}…`}
        </span>
      </div>
      {files.length > 0 ? (
        <OpenFile noun="cells" onClose={() => changeCells({ files: [], layer: undefined, cell: 0 })}>
          <strong>{namesOf(files)}</strong>
        </OpenFile>
      ) : (
        <p>
          A model reads a cell as a list of its genes. These cells and dictionaries are made up, so their ids are no
          model's. Drop an .h5ad file, or 10x files, and the model's dictionaries to see your own.
        </p>
      )}
      {dictionaries.length > 0 && (
        <OpenFile noun="dictionaries" onClose={() => changeCells({ dictionaries: [] })}>
          <span class="muted">{namesOf(dictionaries)}</span>
        </OpenFile>
      )}
      <div class="actions">
        <FileButton label="Open cells or dictionaries" multiple onPick={(picked) => void openCellFiles(picked)} />
        <Checkbox label="Read as typed" checked={verbatim} onChange={(on) => changeCells({ verbatim: on })} />
      </div>
      {layers.length > 0 && (
        <label class="actions">
          {CONTROLS.layer}
          <select
            value={layer ?? ""}
            onChange={({ currentTarget }) => changeCells({ layer: currentTarget.value || undefined })}
          >
            {["", ...layers].map((name) => (
              <option value={name}>{name || "X"}</option>
            ))}
          </select>
        </label>
      )}
    </section>
  );
}

/** The row of a cell, by its barcode or its number. */
function findCell(typed: string, count: number): number | string {
  const named = cellSurvey.peek().value?.ids.indexOf(typed) ?? -1;
  const row = named >= 0 ? named : Number(typed.replaceAll(",", "")) - 1;
  return Number.isInteger(row) && row >= 0 && row < count ? row : "There is no such cell.";
}

function CellPicker({ reading: { cell, file } }: { reading: CellReading }): VNode {
  const open = (row: number): void => changeCells({ cell: (row + file.count) % file.count });
  return (
    <div class="bar">
      <h2 class="cell-name">{shortened(cell.id, 100)}</h2>
      <GoTo noun="cell" find={(typed) => findCell(typed, file.count)} onFind={open} />
      <Stepper noun="cell" index={cell.row} count={file.count} onStep={(step) => open(cell.row + step)} />
    </div>
  );
}

function AllCells(): VNode {
  const { value, isBusy, progress, failure } = cellSurvey.value;
  return (
    <section class="panel" aria-label="All cells">
      <h2>All cells</h2>
      {isBusy && <progress aria-label="Going through the cells" value={progress ?? 0} />}
      {failure !== undefined && <p class="error">{failure}</p>}
      {value && !isBusy && (
        <>
          <Lengths tokens={value.tokens} maxLength={value.maxLength} noun="cell" />
          <p class="muted">
            Over the limit: {counted(value.tokens.filter((count) => count > value.maxLength).length, "cell")}. The model
            does not know the genes of {percent(value.unknownShare)} of all counts.
          </p>
        </>
      )}
    </section>
  );
}

function Output({ reading }: { reading: CellReading }): VNode {
  const { presets, model, result } = reading;
  const { title, description = "", files = [] } = presets.find(({ name }) => name === model) ?? {};
  return (
    <>
      <section class="panel results" aria-label="Result" aria-busy={cellReading.value.isBusy}>
        <div class="bar">
          <Segments
            label="Model"
            options={presets.map((each) => [each.name, each.title])}
            value={cellsWork.value.model}
            onChange={(chosen) => changeCells({ model: chosen })}
          />
          <p class="muted">{description}.</p>
        </div>
        <CellPicker reading={reading} />
        {"failure" in result ? (
          <p class="empty" role="alert">
            {result.failure.code === "not-found"
              ? `${title} needs its dictionaries, which are not ours to ship. Drop ${listed(files)} here.`
              : inSentence(result.failure)}
          </p>
        ) : (
          <CellGenes key={[reading.model, reading.cell.row].join()} inspection={result} match={result.match} />
        )}
      </section>
      {!("failure" in result) && <AllCells />}
    </>
  );
}

export function Cells(): VNode {
  const { value: reading, failure } = cellReading.value;
  useHandedFiles("cells", (files) => void openCellFiles(files));
  return (
    <>
      <div class="column">
        <Input reading={reading} />
      </div>
      <div class="column">
        {reading ? <Output reading={reading} /> : <p class="panel empty">{failure ?? "Reading the cells…"}</p>}
      </div>
    </>
  );
}
