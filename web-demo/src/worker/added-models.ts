// Models from the hub or from files. This module, and the library's whole engine with it, is loaded when it is first used.
import { type LoadOptions, loadTokenizer, type Progress, type Tokenizer } from "scitok";
import { type Choice, keyOf } from "../catalog/tokenizers.js";
import type { ModelFacts } from "../work/added.js";
import { fingerprintOf } from "./files.js";
import { type Load, QUIET, register } from "./models.js";

const downloads = new Map<string, AbortController>();

const factsOf = ({ kind, vocabSize, preset }: Tokenizer): ModelFacts => ({ kind, vocabSize, preset });

export async function loadFromHub(
  choice: Choice,
  access: Pick<LoadOptions, "hubUrl" | "token" | "offline">,
  onProgress: (progress: Progress) => void,
): Promise<ModelFacts> {
  const download = new AbortController();
  downloads.set(keyOf(choice), download);
  const tokenizer = await loadTokenizer(choice.source, { ...access, ...QUIET, onProgress, signal: download.signal });
  register(choice, (options) => loadTokenizer(choice.source, { ...access, ...options }), tokenizer);
  return factsOf(tokenizer);
}

export const cancelDownload = (choice: Choice): void => downloads.get(keyOf(choice))?.abort();

/** `rule` is a preset that takes its vocabulary from the files. */
function loaderOf(files: File[], rule: string | undefined): Load {
  const from = Object.fromEntries(files.map((file) => [file.name, file]));
  return (options) => (rule === undefined ? loadTokenizer(from, options) : loadTokenizer(rule, { ...options, from }));
}

export async function loadFromFiles(choice: Choice, files: File[], rule: string | undefined): Promise<ModelFacts> {
  const load = loaderOf(files, rule);
  const tokenizer = await load(QUIET);
  register(choice, load, tokenizer);
  return factsOf(tokenizer);
}

/** What some files hold, before the model has a name. */
export async function examineModel(files: File[], rule: string | undefined): Promise<ModelFacts> {
  const tokenizer = await loaderOf(files, rule)(QUIET);
  const facts = { ...factsOf(tokenizer), fingerprint: await fingerprintOf(...files) };
  tokenizer.dispose();
  return facts;
}
