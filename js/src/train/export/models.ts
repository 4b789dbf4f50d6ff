// The format has four models. Each of ours that it lacks is a pattern that cuts the text, and a look-up of each piece.
import { byteToken, numbered } from "../../presets/parts.js";
import type { CharacterClass, SpecModel } from "../../presets/spec.js";
import { cannotSay, type Component, replace, split } from "./format.js";
import { ANY, anyOf, classOf, longestOf, mistakenMatches } from "./patterns.js";

export interface ModelContext {
  /** The tokens that the model reads, with their ids. */
  ids: ReadonlyMap<string, number>;
  textOf(id: number): string;
  /** Without one, text that has no token is an error. */
  unknown: string | undefined;
}

export interface ExportedModel {
  /** These come after the Spec's own. */
  normalizers?: Component[];
  preTokenizers?: Component[];
  model: Component;
}

/** The library fails where it needs an unknown token that the vocabulary lacks, as we do. */
const NO_UNKNOWN = "[this model has no unknown token]";

const EACH_CHARACTER = split({ String: "" }, "Isolated");
const isolate = (Regex: string): Component => split({ Regex }, "Isolated");
const remove = (characters: CharacterClass): Component => split({ Regex: `${classOf(characters)}+` }, "Removed");

const withVocabulary = (type: string, { ids, unknown = NO_UNKNOWN }: ModelContext, fields?: object): Component => ({
  type,
  unk_token: unknown,
  ...fields,
  vocab: Object.fromEntries(ids),
});

const lookUp = (context: ModelContext, ...preTokenizers: Component[]): ExportedModel => ({
  preTokenizers,
  model: withVocabulary("WordLevel", context),
});

function bpe(model: Extract<SpecModel, { type: "Bpe" }>, context: ModelContext): ExportedModel {
  const { merges: numbers = [] } = model;
  const merges = Array.from({ length: numbers.length / 4 }, (_, at) => {
    const [left = 0, right = 0, , rank] = numbers.slice(4 * at, 4 * at + 4);
    if (rank === numbers[4 * at - 1]) cannotSay("merges of equal rank");
    return [context.textOf(left), context.textOf(right)];
  });
  const fields = {
    ...(model.dropsUnknown && { unk_token: null }),
    dropout: null,
    continuing_subword_prefix: model.prefix || null,
    end_of_word_suffix: model.suffix || null,
    fuse_unk: model.fusesUnknown ?? false,
    byte_fallback: model.byteFallback ?? false,
    ignore_merges: model.ignoresMerges ?? false,
  };
  return { model: { ...withVocabulary("BPE", context, fields), merges } };
}

function unigram(model: Extract<SpecModel, { type: "Unigram" }>, context: ModelContext): ExportedModel {
  if (model.followsSentencePiece) cannotSay("SentencePiece's own way to break ties");
  const vocab = model.scores.map((score, id) => [
    context.textOf(id),
    score ?? cannotSay("a token that is never chosen"),
  ]);
  const unknown = context.unknown === undefined ? null : context.ids.get(context.unknown);
  return { model: { type: "Unigram", unk_id: unknown, byte_fallback: model.byteFallback ?? false, vocab } };
}

/** The characters of two, three and four bytes. */
const WIDE_CHARACTERS = [
  String.raw`[\x{80}-\x{7ff}]`,
  String.raw`[\x{800}-\x{ffff}]`,
  String.raw`[\x{10000}-\x{10ffff}]`,
];

function bytes(refuses: string, context: ModelContext): ExportedModel {
  const { ids, unknown } = context;
  const ascii = numbered(128, (byte) => String.fromCharCode(byte)).filter((token) => ids.has(token));
  const high = numbered(128, (byte) => byteToken(128 + byte)).filter((token) => ids.has(token));
  if (ascii.length + high.length === 256 && refuses === "")
    return bpe({ type: "Bpe", byteFallback: true, dropsUnknown: true }, context);
  if (high.length > 0 || unknown?.length !== 1 || [...refuses].some((byte) => ids.has(byte)))
    return cannotSay("tokens for only some bytes");
  // Each byte without a token is rewritten as its stand-in. Those that are refused are left to fail.
  const normalizers = [
    ...WIDE_CHARACTERS.map((Regex, at) => replace({ Regex }, unknown.repeat(at + 2))),
    replace({ Regex: `(?!${anyOf([...ascii, ...refuses])})${ANY}` }, unknown),
  ];
  return { normalizers, ...lookUp({ ...context, unknown: undefined }, EACH_CHARACTER) };
}

function kmers({ k, step = k, tail }: Extract<SpecModel, { type: "Kmers" }>, context: ModelContext): ExportedModel {
  if (step !== k) cannotSay(step < k ? "k-mers that overlap" : "k-mers with gaps between them");
  if (k === 1) return lookUp(context, EACH_CHARACTER);
  const failsAnyway = context.unknown === undefined && [...context.ids.keys()].every((token) => [...token].length >= k);
  if (tail === "refused" && !failsAnyway) cannotSay("that leftover bases are an error, and other letters unknown");
  return lookUp(
    context,
    split({ Regex: `${ANY}{${k}}` }, tail === "dropped" ? "Removed" : "Isolated", tail === "dropped"),
  );
}

export function modelOf(model: SpecModel, context: ModelContext): ExportedModel {
  const tokens = [...context.ids.keys()];
  const ofLength = (length: number): string[] => tokens.filter((token) => [...token].length === length);
  switch (model.type) {
    case "Bpe":
      return bpe(model, context);
    case "Unigram":
      return unigram(model, context);
    case "WordPiece": {
      const { prefix = "##", longestWord = 100 } = model;
      const fields = { continuing_subword_prefix: prefix, max_input_chars_per_word: longestWord };
      return { model: withVocabulary("WordPiece", context, fields) };
    }
    case "WordLevel":
      return lookUp(context);
    case "Characters":
      return lookUp(
        context,
        ...((model.skips ?? "none") === "none" ? [] : [remove(model.skips ?? "none")]),
        EACH_CHARACTER,
      );
    case "Bytes":
      return bytes(model.refuses ?? "", context);
    case "ProseBytes":
      return bpe({ type: "Bpe", byteFallback: true }, context);
    case "Kmers":
      return kmers(model, context);
    case "KmerOrSingle":
      if (model.singles && !ofLength(1).every((token) => model.singles?.includes(token)))
        cannotSay("a letter that has a token and yet is unknown");
      return lookUp(
        context,
        model.k === 1 ? EACH_CHARACTER : isolate([longestOf(ofLength(model.k)), ANY].filter(Boolean).join("|")),
      );
    case "LetterRuns":
      return lookUp(context, isolate(`[A-Z]{1,${model.k}}|${ANY}`));
    case "LongestMatch":
      if (tokens.some((token) => /\s/.test(token))) cannotSay("the longest match among tokens that hold white space");
      return lookUp(
        context,
        isolate([longestOf(tokens), ...mistakenMatches(tokens)].join("|")),
        remove("python-space"),
      );
    case "FormulaItem":
      return cannotSay("the items of a formula");
  }
}
