import { invalidArgument } from "../base/checks.js";
import { option, phrase } from "../base/phrase.js";
import { described, nearest } from "../base/wording.js";
import { checkLoadOptions, SOURCE } from "../loading/options.js";
import { openSource } from "../loading/resolve.js";
import type { Source } from "../loading/source.js";
import { startCore } from "./core.js";
import { cell2sentence } from "./models/cell2sentence.js";
import { type GeneformerVersion, loadGeneformer } from "./models/geneformer.js";
import type { CellModel } from "./models/model.js";
import { loadScgpt } from "./models/scgpt.js";
import { SparseTokenizer } from "./tokenizer.js";
import type { CellLoadOptions, CellModelName, CellTokenizer } from "./types.js";

const V1: GeneformerVersion = {
  suffixes: ["gc30M"],
  folder: "gene_dictionaries_30m/",
  maxLength: 2048,
  isFramed: false,
};
const V2: GeneformerVersion = { suffixes: ["gc104M", "gc95M"], folder: "", maxLength: 4096, isFramed: true };

const LOADERS: Record<CellModelName, (files: Source, isVerbatim: boolean) => CellModel | Promise<CellModel>> = {
  "geneformer-v1": (files, isVerbatim) => files((folder) => loadGeneformer(folder, V1, isVerbatim)),
  "geneformer-v2": (files, isVerbatim) => files((folder) => loadGeneformer(folder, V2, isVerbatim)),
  scgpt: (files) => files(loadScgpt),
  cell2sentence: (_, isVerbatim) => cell2sentence(isVerbatim),
};

/** Loads a single-cell model. Its dictionaries come from the option `from`: a folder, a hub id, a URL or files in hand. */
export async function loadCellTokenizer(name: CellModelName, options?: CellLoadOptions): Promise<CellTokenizer> {
  if (!Object.hasOwn(LOADERS, name)) {
    const meant = nearest(String(name), Object.keys(LOADERS)).name;
    invalidArgument(`there is no single-cell model ${described(name)}; the nearest is "${meant}"`);
  }
  const checked = checkLoadOptions(options, { from: SOURCE });
  const { from, verbatim = false, signal } = checked;
  signal?.throwIfAborted();
  const files: Source = (use) =>
    from === undefined
      ? invalidArgument(phrase`${name} needs the option ${option("from")}, which says where its dictionaries are`)
      : openSource(from, name, checked)(use);
  const [core, model] = await Promise.all([startCore(), LOADERS[name](files, verbatim)]);
  signal?.throwIfAborted();
  return new SparseTokenizer(name, core, model, verbatim);
}
