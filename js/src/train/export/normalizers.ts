import type { Stage } from "../../presets/spec.js";
import { cannotSay, type Component, replace } from "./format.js";
import { ANY, anyOf, classOf, patternOf } from "./patterns.js";

const LAST_CASED_LETTER = 0x1e943;

const bert = (flags: object): Component => ({
  type: "BertNormalizer",
  ...{ clean_text: false, handle_chinese_chars: false, strip_accents: false, lowercase: false },
  ...flags,
});

/**
 * The format has no upper-casing, so each letter gets a rule. Past ASCII, a letter that is in no token stays as it is,
 * unless it becomes one that is, or several: "ß" is "SS".
 */
function uppercase(known: ReadonlySet<string>): Component[] {
  const matters = (letter: string): boolean => letter < "\x80" || known.has(letter);
  const sources = new Map<string, string[]>();
  for (let code = 0; code <= LAST_CASED_LETTER; code++) {
    const letter = String.fromCodePoint(code);
    if (letter.toUpperCase() === letter) continue;
    const upper = Array.from(letter.toUpperCase(), (part) => (matters(part) ? part : "\ufffd")).join("");
    if (matters(letter) || upper !== "\ufffd") sources.set(upper, [...(sources.get(upper) ?? []), letter]);
  }
  return Array.from(sources, ([upper, letters]) =>
    replace(letters.length > 1 ? { Regex: anyOf(letters) } : { String: letters[0] }, upper),
  );
}

function substitute(letters: string, substitutes: string): Component[] {
  if ([...substitutes].some((letter) => letters.includes(letter))) cannotSay("letters that are swapped for each other");
  return Array.from(letters, (letter, at) => replace({ String: letter }, substitutes.charAt(at)));
}

/** `known` holds every character of the vocabulary. */
export function normalizersOf(stage: Stage, known: ReadonlySet<string>): Component[] {
  switch (stage.type) {
    case "Uppercase":
      return uppercase(known);
    case "Substitute":
      return substitute(stage.letters, stage.substitutes);
    case "Lowercase":
    case "Nmt":
    case "ByteLevel":
      return [{ type: stage.type }];
    case "NormalForm":
      return [{ type: stage.form }];
    case "BertCleanup":
      return [bert({ clean_text: true })];
    case "IdeographSpacing":
      return [bert({ handle_chinese_chars: true })];
    case "StripAccents":
      return [stage.nonspacingOnly ? replace({ Regex: String.raw`\p{Mn}` }, "") : { type: "StripAccents" }];
    case "Strip": {
      const { left, right, characters = "space" } = stage;
      if (characters === "space") return [{ type: "Strip", strip_left: left, strip_right: right }];
      const run = `${classOf(characters)}+`;
      const ends = [left && `\\A${run}`, right && `(?<!${classOf(characters)})${run}\\z`];
      return ends.filter(Boolean).map((end) => replace({ Regex: end }, ""));
    }
    case "Replace":
      return [replace(patternOf(stage.pattern), stage.content)];
    case "Prepend":
      return (stage.when ?? "always") === "always"
        ? [{ type: "Prepend", prepend: stage.prefix }]
        : cannotSay("a prefix that is added only where it is missing");
    case "Intersperse":
      return stage.tags?.length
        ? cannotSay("a token for each character between tags")
        : [replace({ Regex: `(?<=${ANY})(?=${ANY})` }, stage.separator)];
    case "Precompiled":
      return stage.followsSentencePiece
        ? cannotSay("SentencePiece's own way to normalize")
        : [{ type: "Precompiled", precompiled_charsmap: stage.map }];
    case "Split":
    case "FixedLength":
      return cannotSay("a cut before the text is normalized");
  }
}
