// The loaded tokenizers. Only a hub model sends a request.
import { type LoadOptions, loadTokenizer, type Progress, type Tokenizer } from "scitok";
import { type Choice, isValidChoice, keyOf } from "../catalog/tokenizers.js";
import type { ModelFacts } from "../work/added.js";
import { fingerprintOf } from "./files.js";

type Load = (options: Pick<LoadOptions, "verbatim" | "onWarning">) => Promise<Tokenizer>;

/** A model can be read as its authors read it, or to the letter, so each may be loaded twice. */
const models = new Map<string, { load: Load; loaded: Map<boolean, Promise<Tokenizer>> }>();
const downloads = new Map<string, AbortController>();

/** The page shows every notice itself. */
const QUIET = { onWarning: (): void => undefined };

const factsOf = ({ kind, vocabSize }: Tokenizer): ModelFacts => ({ kind, vocabSize });

function register(choice: Choice, load: Load, tokenizer: Tokenizer): ModelFacts {
  models.set(keyOf(choice), { load, loaded: new Map([[false, Promise.resolve(tokenizer)]]) });
  return factsOf(tokenizer);
}

export async function loadFromHub(
  choice: Choice,
  access: Pick<LoadOptions, "hubUrl" | "token" | "offline">,
  onProgress: (progress: Progress) => void,
): Promise<ModelFacts> {
  const download = new AbortController();
  downloads.set(keyOf(choice), download);
  const tokenizer = await loadTokenizer(choice.source, { ...access, ...QUIET, onProgress, signal: download.signal });
  return register(choice, (options) => loadTokenizer(choice.source, { ...access, ...options }), tokenizer);
}

export const cancelDownload = (choice: Choice): void => downloads.get(keyOf(choice))?.abort();

/** `rule` is a preset that takes its vocabulary from the files. */
function loaderOf(files: File[], rule: string | undefined): Load {
  const from = Object.fromEntries(files.map((file) => [file.name, file]));
  return (options) => (rule === undefined ? loadTokenizer(from, options) : loadTokenizer(rule, { ...options, from }));
}

export async function loadFromFiles(choice: Choice, files: File[], rule: string | undefined): Promise<ModelFacts> {
  const load = loaderOf(files, rule);
  return register(choice, load, await load(QUIET));
}

/** What some files hold, before the model has a name. */
export async function examineModel(files: File[], rule: string | undefined): Promise<ModelFacts> {
  const tokenizer = await loaderOf(files, rule)(QUIET);
  const facts = { ...factsOf(tokenizer), fingerprint: await fingerprintOf(...files) };
  tokenizer.dispose();
  return facts;
}

/** Undefined for a model that has yet to be loaded. */
export async function tokenizerFor(choice: Choice, verbatim: boolean): Promise<Tokenizer | undefined> {
  const { origin, source, options } = choice;
  const key = keyOf(choice);
  if (origin === "preset" && !models.has(key) && isValidChoice(choice))
    models.set(key, { load: (more) => loadTokenizer(source, { ...options, ...more }), loaded: new Map() });
  const model = models.get(key);
  if (model && !model.loaded.has(verbatim)) model.loaded.set(verbatim, model.load({ ...QUIET, verbatim }));
  return model?.loaded.get(verbatim);
}
