// The loaded tokenizers. Only `loadFromHub` sends a request.
import { type Kind, type LoadOptions, loadTokenizer, type ModelSource, type Progress, type Tokenizer } from "scitok";
import { type Choice, keyOf } from "../catalog/tokenizers.js";
import type { HubAccess } from "./types.js";

export interface Loaded {
  kind: Kind;
  warning: string | undefined;
}

const tokenizers = new Map<string, Tokenizer>();
const downloads = new Map<string, AbortController>();

async function load(choice: Choice, source: ModelSource, options: LoadOptions): Promise<Loaded> {
  let warning: string | undefined;
  const tokenizer = await loadTokenizer(source, {
    ...options,
    // The page lists every loss itself, so only a doubt about the model is kept.
    onWarning: ({ code, message }) => void (code === "unknown-class" && (warning = message)),
  });
  tokenizers.get(keyOf(choice))?.dispose();
  tokenizers.set(keyOf(choice), tokenizer);
  return { kind: tokenizer.kind, warning };
}

export function loadFromHub(
  choice: Choice,
  { hubUrl, token }: HubAccess,
  onProgress: (progress: Progress) => void,
): Promise<Loaded> {
  const download = new AbortController();
  downloads.set(keyOf(choice), download);
  return load(choice, choice.source, { hubUrl, token: token || undefined, onProgress, signal: download.signal });
}

export function cancelDownload(choice: Choice): void {
  downloads.get(keyOf(choice))?.abort();
}

export const loadFromFiles = (choice: Choice, files: File[]): Promise<Loaded> =>
  load(choice, Object.fromEntries(files.map((file) => [file.name, file])), {});

/** Undefined for a model that has yet to be downloaded. */
export async function tokenizerFor(choice: Choice): Promise<Tokenizer | undefined> {
  if (choice.origin === "preset" && !tokenizers.has(keyOf(choice))) await load(choice, choice.source, choice.options);
  return tokenizers.get(keyOf(choice));
}
