// The models that the user added, from the hub or from files.
import { KIND_NAMES } from "./tabs.js";
import { type Choice, modelNameOf, preset } from "./tokenizers.js";
import type { FileRef } from "../work/work.js";
import { counted, listed } from "../base/wording.js";
import type { ModelFacts } from "../worker/models.js";

export interface AddedModel extends ModelFacts {
  choice: Choice;
  /** Of a hub model: where it came from, which is also where the library's cache has it. */
  hubUrl?: string;
  files?: FileRef[];
  /** The preset that reads the files, if they do not say themselves how to cut the input. */
  rule?: string | undefined;
  fingerprint?: number;
}

const TOKENIZER_FILE =
  /^(?:(?:tokenizer|tokenizer_config|config|vocab|special_tokens_map|added_tokens)\.json|(?:vocab|merges)\.txt|(?:tokenizer|spiece)\.model|science_tokens\.py)$/;

export const isTokenizerFile = ({ name }: { name: string }): boolean => TOKENIZER_FILE.test(name);

/** A model's folder holds its weights too, which are neither read nor stored. A preset may know other names. */
export function tokenizerFilesIn<Named extends { name: string }>(files: Named[], rule: string | undefined): Named[] {
  const kept = files.filter((file) => (rule ? /\.(?:json|txt|model|py)$/.test(file.name) : isTokenizerFile(file)));
  return kept.length > 0 ? kept : files.slice(0, 1);
}

export function nameForFiles(
  { kind, vocabSize, rule }: ModelFacts & Pick<AddedModel, "rule">,
  folder: string | undefined,
  taken: readonly string[],
): string {
  const name = folder ?? (rule ? modelNameOf(preset(rule)) : `${KIND_NAMES[kind]} model, ${counted(vocabSize, "id")}`);
  let free = name;
  for (let copy = 2; taken.includes(free); copy++) free = `${name} (${copy})`;
  return free;
}

/** What was loaded from files. Without its own files, NatureLM's vocabulary is that of the model that it grew from. */
export function describeFiles({ files, kind, hasTags, vocabSize }: AddedModel): string | undefined {
  if (!files) return undefined;
  const loaded = `From ${listed(files.map(({ name }) => name))}: ${counted(vocabSize, "id")}.`;
  return kind !== "text" || hasTags
    ? loaded
    : `${loaded} It has no tags such as <mol>, so these are a base model's ids. For NatureLM, add science_tokens.py, tokenizer_config.json and special_tokens_map.json together with the vocabulary.`;
}
