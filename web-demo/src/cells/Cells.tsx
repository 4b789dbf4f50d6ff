import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CONTROLS, inSentence } from "../base/failure.js";
import { counted, grouped, listed, percent, shortened } from "../base/wording.js";
import { opening, useHandedFiles } from "../state/files.js";
import { cellsWork } from "../state/workspace.js";
import { Checkbox, FileButton, IconButton, onFields, Segments } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { Lengths } from "../ui/Lengths.js";
import type { FileRef } from "../work/file-ref.js";
import type { CellReading } from "../worker/cells.js";
import { CellGenes } from "./CellGenes.js";
import { cellReading, cellSurvey, changeCells, openCellFiles } from "./state.js";
import "./cells.css";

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
        <OpenFiles
          files={files}
          label="Close the cells"
          onClose={() => changeCells({ files: [], layer: undefined, cell: 0 })}
        />
      ) : (
        <p>
          A model reads a cell as a list of its genes. These cells and dictionaries are made up, so their ids are no
          model's. Drop an .h5ad file, or 10x files, and the model's dictionaries to see your own.
        </p>
      )}
      {dictionaries.length > 0 && (
        <OpenFiles
          files={dictionaries}
          label="Close the dictionaries"
          onClose={() => changeCells({ dictionaries: [] })}
        />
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

function OpenFiles({ files, label, onClose }: { files: FileRef[]; label: string; onClose: () => void }): VNode {
  return (
    <div class="open-file">
      <Icon name="file" />
      <strong>{files.map(({ name }) => name).join(", ")}</strong>
      <IconButton icon="close" label={label} onClick={onClose} />
    </div>
  );
}

function CellPicker({ reading: { cell, file } }: { reading: CellReading }): VNode {
  const [miss, setMiss] = useState("");
  const step = (steps: number): void => changeCells({ cell: (cell.row + steps + file.count) % file.count });
  const go = onFields((field) => {
    const named = cellSurvey.peek().value?.ids.indexOf(field("cell")) ?? -1;
    const row = named >= 0 ? named : Number(field("cell").replaceAll(",", "")) - 1;
    const isFound = Number.isInteger(row) && row >= 0 && row < file.count;
    setMiss(isFound ? "" : "There is no such cell.");
    if (isFound) changeCells({ cell: row });
  });
  return (
    <div class="bar">
      <h2 class="cell-name">{shortened(cell.id, 100)}</h2>
      <form class="go-to" onSubmit={go}>
        <span class="error" role="status">
          {miss}
        </span>
        <input name="cell" aria-label="Go to cell" placeholder="Go to cell" autocomplete="off" />
      </form>
      <span class="stepper">
        <IconButton icon="previous" label="Previous cell" onClick={() => step(-1)} />
        {grouped(cell.row + 1)} of {grouped(file.count)}
        <IconButton icon="next" label="Next cell" onClick={() => step(1)} />
      </span>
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
  const { presets, result } = reading;
  const { model } = cellsWork.value;
  const { title, description = "", files = [] } = presets.find(({ name }) => name === model) ?? {};
  return (
    <>
      <section class="panel results" aria-label="Result" aria-busy={cellReading.value.isBusy}>
        <div class="bar">
          <Segments
            label="Model"
            options={presets.map((each) => [each.name, each.title])}
            value={model}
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
          <CellGenes key={reading.cell.row} inspection={result} match={result.match} />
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
