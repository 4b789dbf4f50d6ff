// The models that the user added, from the hub or from files.
import type { Kind } from "scitok";
import type { TrainingReport } from "scitok/train";
import { counted, listed } from "../base/wording.js";
import { KIND_NAMES } from "../catalog/tabs.js";
import { type Choice, modelNameOf, preset } from "../catalog/tokenizers.js";
import type { FileRef } from "./file-ref.js";

export interface ModelFacts {
  kind: Kind;
  vocabSize: number;
  /** The one whose rule reads it, if there is one. */
  preset?: string | undefined;
  /** Of its files. */
  fingerprint?: number;
}

/** Of a tokenizer that was trained here. */
export interface Training extends Pick<TrainingReport, "letters" | "sampled" | "heldOutLetters" | "curve"> {
  /** The name of its input, and a stretch of that to try models on. */
  on: string;
  sample: { text: string; letters: number };
}

export interface AddedModel extends ModelFacts {
  choice: Choice;
  /** Of a hub model: where it came from, which is also where the library's cache has it. */
  hubUrl?: string;
  files?: FileRef[];
  /** The preset that reads the files, if they do not say themselves how to cut the input. */
  rule?: string | undefined;
  training?: Training;
}

const TOKENIZER_FILE =
  /^(?:(?:tokenizer|tokenizer_config|config|special_tokens_map|added_tokens)\.json|.*vocab.*\.(?:json|txt)|merges\.txt|(?:tokenizer|spiece)\.model|science_tokens\.py)$/;

export const isTokenizerFile = ({ name }: { name: string }): boolean => TOKENIZER_FILE.test(name);

/** A model's folder holds its weights too, which are neither read nor stored. A preset may know other names. */
export function tokenizerFilesIn<Named extends { name: string }>(files: Named[], rule: string | undefined): Named[] {
  const kept = files.filter((file) => (rule ? /\.(?:json|txt|model|py)$/.test(file.name) : isTokenizerFile(file)));
  return kept.length > 0 ? kept : files.slice(0, 1);
}

export function nameForFiles(
  { kind, preset: rule }: ModelFacts,
  files: { name: string }[],
  given: string | undefined,
  taken: readonly string[],
): string {
  const { name: file } = files.find(({ name }) => /vocab|^tokenizer\.|\.model$/.test(name)) ?? files[0] ?? {};
  const name = given ?? (rule ? modelNameOf(preset(rule)) : `${KIND_NAMES[kind]} model from ${file}`);
  let free = name;
  for (let copy = 2; taken.includes(free); copy++) free = `${name} (${copy})`;
  return free;
}

export function describeOrigin({ choice, files = [], hubUrl, training, vocabSize }: AddedModel): string {
  const from = hubUrl ? `${hubUrl}/${choice.source}` : listed(files.map(({ name }) => name));
  return `${training ? `Trained here on ${training.on}` : `From ${from}`}: ${counted(vocabSize, "id")}.`;
}
