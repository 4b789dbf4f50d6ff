import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { reasonOf } from "../base/failure.js";
import { openFiles } from "../state/files.js";
import { problem } from "../state/workspace.js";

/** The files directly in a folder. A browser lists them in batches. */
async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = folder.createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const entry of batch.filter(({ isFile }) => isFile))
      files.push(await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)));
  }
}

function take({ items, files }: DataTransfer): void {
  const entry = items[0]?.webkitGetAsEntry();
  if (!entry?.isDirectory) return openFiles(Array.from(files));
  filesIn(entry as FileSystemDirectoryEntry).then(
    (found) => openFiles(found, entry.name),
    (error) => (problem.value = { message: `${entry.name}: ${reasonOf(error)}` }),
  );
}

/** The whole window takes files. Dragged text is left to the editor. */
export function DropZone(): VNode | null {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") take(event.dataTransfer);
    }
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => types.forEach((type) => removeEventListener(type, onDrag));
  }, []);
  return isOver ? (
    <div class="drop-zone">
      <strong>Drop it anywhere</strong>
      <span>FASTA, FASTQ, GenBank, SMILES or a table, gzipped or not; a gene list; cells; or a model's files</span>
    </div>
  ) : null;
}
