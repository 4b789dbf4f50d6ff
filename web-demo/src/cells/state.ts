// The open cell and the survey of all cells, which follow `cellsWork`.
import { counted } from "../base/wording.js";
import { derived } from "../state/derived.js";
import { fileOf, holdFile } from "../state/file-store.js";
import { attempt } from "../state/files.js";
import { cellsWork, problem } from "../state/workspace.js";
import type { CellsWork } from "../work/cells.js";
import type { CellQuery, CellReading, CellSurvey } from "../worker/cells.js";
import { ask } from "../worker/client.js";

export const changeCells = (changes: Partial<CellsWork>): void =>
  void (cellsWork.value = { ...cellsWork.value, ...changes });

function keysOf({ files, layer, dictionaries, model, verbatim }: CellsWork): CellQuery["keys"] {
  return {
    cells: JSON.stringify([files, layer]),
    model: JSON.stringify([files.length > 0 && dictionaries, model, verbatim]),
  };
}

async function queryOf(work: CellsWork): Promise<CellQuery> {
  const [files = [], dictionaries = []] = await Promise.all(
    [work.files, work.dictionaries].map((refs) => Promise.all(refs.map(fileOf))),
  );
  return { ...work, files, dictionaries, keys: keysOf(work) };
}

export const cellReading = derived<CellReading>(() => {
  const work = cellsWork.value;
  return { key: JSON.stringify(work), run: async () => ask("readCell", await queryOf(work)) };
});

export const cellSurvey = derived<CellSurvey, number>(() => {
  const work = cellsWork.value;
  return {
    key: JSON.stringify(keysOf(work)),
    run: async (report) => ask("surveyCells", await queryOf(work), report),
    cancel: () => void ask("cancel", "cells"),
  };
});

export function openCellFiles(files: File[]): Promise<void> {
  return attempt(files.length === 1 ? (files[0]?.name ?? "") : counted(files.length, "file"), async () => {
    const kept = cellsWork.value.dictionaries.filter(({ name }) => !files.some((file) => file.name === name));
    const found = await ask("sortCellFiles", files, await Promise.all(kept.map(fileOf)));
    const [cells = [], added = []] = await Promise.all(
      [found.cells, found.dictionaries].map((some) => Promise.all(some.map(holdFile))),
    );
    return () => {
      problem.value = undefined;
      changeCells({
        dictionaries: [...kept, ...added],
        ...(found.model && { model: found.model }),
        ...(cells.length > 0 && { files: cells, layer: undefined, verbatim: false, cell: 0 }),
      });
    };
  });
}
