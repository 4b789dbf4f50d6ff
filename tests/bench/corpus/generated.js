// Seeded data, and models that have the stages of the real ones, with smaller vocabularies learned from such data.
import { LLAMA3_PATTERN, SMILES_PATTERN } from "../../support/patterns.js";
import { PRESET_FILES } from "../../support/presets.js";
import { seeded } from "../../support/random.js";
import { addedToken, BYTE_CHARACTERS, spellBytes, tokenizerJson, wordLevel } from "../../support/small-models.js";

const RESIDUES = "ACDEFGHIKLMNPQRSTVWY";
const ATOMS = [..."CCCCccccccNOOnS()()=1122", "Cl", "Br", "[nH]", "[O-]", "[N+]"];

/** Takes many of the most frequent pairs in each pass, which is rough but quick. */
function learnBpe(words, alphabet, size) {
  const vocab = new Map(["<unk>", ...alphabet].map((token, id) => [token, id]));
  const merges = [];
  for (let corpus = words.map((word) => [...word]), before = 0; vocab.size < size && vocab.size > before;) {
    before = vocab.size;
    const counts = new Map();
    for (const word of corpus) {
      for (let i = 1; i < word.length; i++) {
        const pair = `${word[i - 1]} ${word[i]}`;
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
      }
    }
    const chosen = new Set();
    for (const [pair] of [...counts].sort((a, b) => b[1] - a[1])) {
      if (vocab.size >= Math.min(size, 1.4 * before)) break;
      if (vocab.has(pair.replace(" ", ""))) continue;
      vocab.set(pair.replace(" ", ""), vocab.size);
      merges.push(pair);
      chosen.add(pair);
    }
    corpus = corpus.map((word) => {
      const merged = [];
      for (let i = 0; i < word.length; i++)
        merged.push(chosen.has(`${word[i]} ${word[i + 1]}`) ? word[i] + word[++i] : word[i]);
      return merged;
    });
  }
  return { type: "BPE", unk_token: "<unk>", vocab: Object.fromEntries(vocab), merges };
}

function modelOf(sections) {
  // As in real files, the unknown token is an added one too. kitoken insists on it.
  const added_tokens = [addedToken("<unk>", { special: true })];
  return { files: { "tokenizer.json": Buffer.from(tokenizerJson({ added_tokens, ...sections })) } };
}

const split = (pattern, behavior, invert) => ({ type: "Split", pattern, behavior, invert });
const byteLevel = (use_regex) => ({ type: "ByteLevel", add_prefix_space: false, trim_offsets: true, use_regex });

export function generatedCorpus() {
  const random = seeded(1);
  const many = (count, make) => Array.from({ length: count }, make);
  const lexicon = many(5000, () => random.text("aabcdeeefghiilmnnooprrsstttuy", 2 + random.below(9)));
  const sentence = () => many(16, () => lexicon[Math.floor(lexicon.length * random.fraction() ** 3)]).join(" ");
  const protein = () => random.text(RESIDUES, 30 + random.below(560));
  const words = many(2000, sentence).flatMap((line) => line.split(/(?= )/));

  return {
    genome: random.text("ACGT", 4_600_000),
    softMasked: many(600, () => random.text(random.pick(["ACGT", "ACGT", "acgt", "acgt", "N"]), 300)).join(""),
    proteins: many(4400, protein),
    headers: many(4400, sentence),
    molecules: many(5000, () => random.text(ATOMS, 10 + random.below(60))),
    samples: many(4, () => many(19062, () => (random.below(8) > 0 ? 4 * random.fraction() : 0))),
    models: {
      esm2: modelOf({ pre_tokenizer: split({ String: "" }, "Isolated", false), model: wordLevel([...RESIDUES]) }),
      molformer: modelOf({ pre_tokenizer: split({ Regex: SMILES_PATTERN }, "Removed", true), model: wordLevel(ATOMS) }),
      dnabert2: modelOf({
        pre_tokenizer: { type: "Whitespace" },
        model: learnBpe([random.text("ACGT", 200_000)], "ACGT", 4096),
      }),
      protgpt2: modelOf({
        pre_tokenizer: byteLevel(true),
        model: learnBpe(many(600, protein), BYTE_CHARACTERS, 20_000),
      }),
      naturelm8x7b: modelOf({
        normalizer: { type: "Replace", pattern: { String: " " }, content: "▁" },
        model: learnBpe(
          words.map((word) => word.replace(" ", "▁")),
          "▁abcdefghijklmnopqrstuvwxyz",
          8000,
        ),
      }),
      galactica: { files: PRESET_FILES.galactica },
      naturelm1b: modelOf({
        pre_tokenizer: {
          type: "Sequence",
          pretokenizers: [split({ Regex: LLAMA3_PATTERN }, "Isolated", false), byteLevel(false)],
        },
        model: { ...learnBpe(words.map(spellBytes), BYTE_CHARACTERS, 8000), ignore_merges: true },
      }),
    },
  };
}
