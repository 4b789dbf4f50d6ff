// The loaded tokenizers. Only a hub model sends a request.
import { type LoadOptions, loadTokenizer, type Progress, type Tokenizer } from "scitok";
import { type Choice, isValidChoice, keyOf } from "../catalog/tokenizers.js";
import type { ModelFacts } from "../work/added.js";
import { fingerprintOf } from "./files.js";

/** A model's folder can be read as its authors read it, or to the letter, so each model may be loaded twice. */
interface Model {
  load: (verbatim: boolean) => Promise<Tokenizer>;
  loaded: Map<boolean, Promise<Tokenizer>>;
}

const models = new Map<string, Model>();
const downloads = new Map<string, AbortController>();

const factsOf = ({ kind, vocabSize }: Tokenizer): ModelFacts => ({ kind, vocabSize });

function register(choice: Choice, load: Model["load"], tokenizer: Tokenizer): ModelFacts {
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
  const tokenizer = await loadTokenizer(choice.source, { ...access, onProgress, signal: download.signal });
  return register(choice, (verbatim) => loadTokenizer(choice.source, { ...access, verbatim }), tokenizer);
}

export const cancelDownload = (choice: Choice): void => downloads.get(keyOf(choice))?.abort();

/** `rule` is a preset that takes its vocabulary from the files. */
function readModel(files: File[], rule: string | undefined, verbatim = false): Promise<Tokenizer> {
  const from = Object.fromEntries(files.map((file) => [file.name, file]));
  return rule === undefined ? loadTokenizer(from, { verbatim }) : loadTokenizer(rule, { from, verbatim });
}

export const loadFromFiles = async (choice: Choice, files: File[], rule: string | undefined): Promise<ModelFacts> =>
  register(choice, (verbatim) => readModel(files, rule, verbatim), await readModel(files, rule));

/** What some files hold, before the model has a name. */
export async function examineModel(files: File[], rule: string | undefined): Promise<ModelFacts> {
  const tokenizer = await readModel(files, rule);
  const facts = { ...factsOf(tokenizer), fingerprint: await fingerprintOf(...files) };
  tokenizer.dispose();
  return facts;
}

/** Undefined for a model that has yet to be loaded. */
export async function tokenizerFor(choice: Choice, verbatim: boolean): Promise<Tokenizer | undefined> {
  const { origin, source, options } = choice;
  const key = keyOf(choice);
  if (origin === "preset" && !models.has(key) && isValidChoice(choice))
    models.set(key, {
      load: (isVerbatim) => loadTokenizer(source, { ...options, verbatim: isVerbatim }),
      loaded: new Map(),
    });
  const model = models.get(key);
  if (model && !model.loaded.has(verbatim)) model.loaded.set(verbatim, model.load(verbatim));
  return model?.loaded.get(verbatim);
}
