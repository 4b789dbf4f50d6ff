// The loaded tokenizers. Only `loadFromHub` sends a request.
import { type Kind, type LoadOptions, loadTokenizer, type ModelSource, type Progress, type Tokenizer } from "scitok";
import { type Choice, isValidChoice, keyOf } from "../catalog/tokenizers.js";

export interface ModelFacts {
  kind: Kind;
  vocabSize: number;
  /** Whether it has NatureLM's tags. */
  hasTags: boolean;
  warnings: string[];
}

interface Model {
  tokenizer: Tokenizer;
  facts: ModelFacts;
}

const tokenizers = new Map<string, Promise<Tokenizer>>();
const downloads = new Map<string, AbortController>();

async function load(source: ModelSource, options: LoadOptions): Promise<Model> {
  const warnings: string[] = [];
  const tokenizer = await loadTokenizer(source, {
    ...options,
    // The page lists every loss itself, so only doubts about the model are kept.
    onWarning: ({ cause, message }) => void (cause === "model" && warnings.push(message)),
  });
  const { kind, vocabSize } = tokenizer;
  return { tokenizer, facts: { kind, vocabSize, hasTags: tokenizer.tokenToId("<mol>") !== undefined, warnings } };
}

function register(choice: Choice, { tokenizer, facts }: Model): ModelFacts {
  tokenizers.set(keyOf(choice), Promise.resolve(tokenizer));
  return facts;
}

export async function loadFromHub(
  choice: Choice,
  access: { hubUrl: string; token: string | undefined; offline: boolean },
  onProgress: (progress: Progress) => void,
): Promise<ModelFacts> {
  const download = new AbortController();
  downloads.set(keyOf(choice), download);
  return register(choice, await load(choice.source, { ...access, onProgress, signal: download.signal }));
}

export function cancelDownload(choice: Choice): void {
  downloads.get(keyOf(choice))?.abort();
}

/** `rule` is a preset that takes its vocabulary from the files. */
function readModel(files: File[], rule: string | undefined): Promise<Model> {
  const from = Object.fromEntries(files.map((file) => [file.name, file]));
  return rule === undefined ? load(from, {}) : load(rule, { from });
}

export const loadFromFiles = async (choice: Choice, files: File[], rule: string | undefined): Promise<ModelFacts> =>
  register(choice, await readModel(files, rule));

/** FNV-1a of the names and bytes. `crypto.subtle` is missing where the page is not served over HTTPS. */
async function fingerprintOf(files: File[]): Promise<number> {
  let hash = 0x811c9dc5;
  for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name))) {
    const bytes = new Uint8Array(await new Blob([file.name, file]).arrayBuffer());
    for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ (bytes[index] ?? 0), 0x01000193);
  }
  return hash >>> 0;
}

/** What some files hold, before the model has a name. */
export async function examineModel(
  files: File[],
  rule: string | undefined,
): Promise<ModelFacts & { fingerprint: number }> {
  const { tokenizer, facts } = await readModel(files, rule);
  tokenizer.dispose();
  return { ...facts, fingerprint: await fingerprintOf(files) };
}

/** Undefined for a model that has yet to be loaded. */
export async function tokenizerFor(choice: Choice): Promise<Tokenizer | undefined> {
  const key = keyOf(choice);
  if (choice.origin === "preset" && !tokenizers.has(key) && isValidChoice(choice)) {
    const loading = load(choice.source, choice.options).then(({ tokenizer }) => tokenizer);
    tokenizers.set(key, loading);
  }
  return tokenizers.get(key);
}
