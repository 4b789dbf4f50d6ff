// Training and export. This module, and the library's trainer with it, is loaded when it is first used.
import { zipSync } from "fflate";
import { type Kind, loadTokenizer } from "scitok";
import { readRecords } from "scitok/io";
import { exportTokenizer, type TrainingProgress, trainTokenizer } from "scitok/train";
import type { Choice } from "../catalog/tokenizers.js";
import type { Training } from "../work/added.js";
import { tokenizerFor } from "./models.js";

const SAMPLE_LENGTH = 10_000;

/** The first records as the editor would hold them, past the gap that opens a chromosome. */
async function sampleOf(file: File, kind: Kind): Promise<Training["sample"]> {
  let [text, letters] = ["", 0];
  for await (const { id, sequence } of readRecords(file)) {
    const start = sequence.length > SAMPLE_LENGTH ? Math.max(0, sequence.search(/[^N]/)) : 0;
    const stretch = sequence.slice(start, start + SAMPLE_LENGTH);
    if (stretch !== "") text += kind === "molecule" ? `${stretch}\n` : `>${id}\n${stretch}\n`;
    letters += stretch.length;
    if (text.length >= SAMPLE_LENGTH) break;
  }
  return { text, letters };
}

export async function train(
  file: File,
  vocabSize: number,
  onProgress: (progress: TrainingProgress) => void,
): Promise<{ files: Record<string, string>; training: Training }> {
  const tokenizer = await trainTokenizer(file, { vocabSize, onProgress });
  const { letters, sampled, heldOutLetters, curve } = tokenizer.training;
  const sample = await sampleOf(file, tokenizer.kind);
  const training = { on: file.name, letters, sampled, heldOutLetters, curve, sample };
  return { files: exportTokenizer(tokenizer), training };
}

/** A zip file of the folder that Python's `AutoTokenizer` opens. */
export async function exportFolder(choice: Choice, folder: string): Promise<Blob> {
  // Only the whole engine can write a tokenizer out.
  const tokenizer = await (choice.origin === "preset"
    ? loadTokenizer(choice.source, choice.options)
    : tokenizerFor(choice, false));
  if (!tokenizer) throw new Error("it has yet to be loaded");
  const files = Object.entries(exportTokenizer(tokenizer)).map(
    ([name, text]) => [`${folder}/${name}`, new TextEncoder().encode(text)] as const,
  );
  return new Blob([zipSync(Object.fromEntries(files))], { type: "application/zip" });
}
