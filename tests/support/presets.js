// Small made-up files for the presets that need some, so that a test can run every preset of the table.
import { filesOf, loadQuietly, SUITES } from "./fixtures.js";
import { addedToken, tokenizerJson } from "./small-models.js";

const lines = (text) => text.replaceAll(" ", "\n");
const numbered = (tokens) => Object.fromEntries(tokens.map((token, id) => [token, id]));
const GALACTICA_TAGS = ["DNA", "SMILES", "I_SMILES", "AMINO"].flatMap((name) => [`[START_${name}]`, `[END_${name}]`]);
const REACTIONS = { "vocab.txt": lines("[PAD] [UNK] [CLS] [SEP] [MASK] C c > >> Br ( ) %(123) |") };

export const PRESET_FILES = {
  rxnfp: REACTIONS,
  rxnmapper: REACTIONS,
  "smi-ted": { "bert_vocab_curated.txt": lines("<bos> <eos> <pad> <mask> C c >") },
  chemformer: {
    "bart_vocab_downstream.json": JSON.stringify({
      properties: {
        regex: String.raw`(<RX_1>|\[[^\]]+]|Cl?|.)`,
        special_tokens: { start: "^", end: "&", pad: "<PAD>", unknown: "?", mask: "<MASK>", sep: "<SEP>" },
      },
      vocabulary: "<PAD> ? ^ & <MASK> <SEP> <RX_1> C Cl".split(" "),
    }),
  },
  galactica: {
    "tokenizer.json": tokenizerJson({
      added_tokens: GALACTICA_TAGS.map((tag) => addedToken(tag, { special: true })),
      pre_tokenizer: { type: "Split", pattern: { String: "SPL1T-TH1S-Pl3A5E" }, behavior: "Removed", invert: false },
      model: { type: "BPE", vocab: numbered([...GALACTICA_TAGS, "A", "C", "AC", "\n"]), merges: ["A C"] },
    }),
  },
  prott5: {
    "tokenizer_config.json": JSON.stringify({ tokenizer_class: "T5Tokenizer", extra_ids: 0 }),
    "tokenizer.json": tokenizerJson({
      pre_tokenizer: {
        type: "Sequence",
        pretokenizers: [{ type: "WhitespaceSplit" }, { type: "Metaspace", replacement: "▁" }],
      },
      post_processor: {
        type: "TemplateProcessing",
        single: [{ Sequence: { id: "A", type_id: 0 } }, { SpecialToken: { id: "</s>", type_id: 0 } }],
        special_tokens: { "</s>": { ids: [1] } },
      },
      decoder: { type: "Metaspace", replacement: "▁" },
      model: {
        type: "Unigram",
        unk_id: 2,
        vocab: "<pad> </s> <unk> ▁A ▁L ▁G ▁X ▁E ▁F".split(" ").map((token) => [token, -1]),
      },
    }),
  },
};

export function loadPreset(name, options) {
  if (name === "custom") return loadQuietly(name, { tokens: [..."ACGT?"], unk: "?", ...options });
  const recorded = name.startsWith("naturelm") && filesOf(SUITES.find(({ preset }) => preset === name));
  const from = PRESET_FILES[name] ?? recorded;
  return loadQuietly(name, { ...(from && { from }), ...options });
}
