import { described } from "../../base/wording.js";
import type { Folder } from "../../loading/source.js";
import { asVocabulary, badModel, findDictionary, needDictionary } from "./dictionaries.js";
import type { CellModel } from "./model.js";

const SPECIAL_TOKENS = ["<pad>", "<cls>", "<eoc>"];

export async function loadScgpt(folder: Folder): Promise<CellModel> {
  const vocabulary = asVocabulary(await needDictionary(folder, ["vocab.json", "default_census_vocab.json"]));
  for (const token of SPECIAL_TOKENS) if (!vocabulary.has(token)) vocabulary.set(token, vocabulary.size);
  const [pad = 0, cls = 0] = SPECIAL_TOKENS.map((token) => vocabulary.get(token));

  // The authors' code for embedding takes this from the checkpoint, and fixes the bins and the limit itself.
  const settings = await findDictionary(folder, ["args.json"]);
  const padValue = settings?.entries.get("pad_value") ?? -2;
  if (typeof padValue !== "number") badModel(settings?.file ?? "", `pad_value is ${described(padValue)}, not a number`);
  return {
    rule: { ranks: false, shufflesTies: false, keepsZeros: false, binCount: 50 },
    vocabulary,
    specialIds: { pad, cls },
    opening: [cls],
    closing: [],
    maxLength: 1200,
    reads: "symbols",
    geneOf: (name) => (vocabulary.has(name) && !SPECIAL_TOKENS.includes(name) ? name : undefined),
    merges: false,
    padValue,
    isHuman: true,
    needsRawCounts: false,
    obeysFilterPass: false,
  };
}
