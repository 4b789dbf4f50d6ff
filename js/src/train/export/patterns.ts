// Regular expressions in the syntax that Oniguruma, transformers.js and scitok all read alike.
import type { CharacterClass, Pattern } from "../../presets/spec.js";

export const ANY = String.raw`[\s\S]`;

const CLASSES: Record<CharacterClass, string> = {
  none: String.raw`[^\s\S]`,
  blank: " ",
  space: String.raw`\s`,
  "python-space": String.raw`[\s\x1c-\x1f]`,
  "space-and-control": String.raw`[\s\p{Cc}\p{Cf}\p{Co}]`,
  punctuation: String.raw`[\p{P}!-/:-@\[-\x60{-~]`,
  number: String.raw`\p{N}`,
  metaspace: "▁",
};

// To the letter as published models write it, so that scitok knows it again and runs its own scanner.
const smiles = (arrow: string, more = ""): string =>
  String.raw`(${more}\[[^\]]+]|Br?|Cl?|N|O|S|P|F|I|b|c|n|o|s|p|\(|\)|\.|=|#|-|\+|\\|\/|:|~|@|\?|${arrow}|\*|\$|\%[0-9]{2}|[0-9])`;

export const SMILES_PATTERNS = {
  plain: smiles(">"),
  arrow: smiles(">>?"),
  extended: smiles(">>?", String.raw`\%\([0-9]{3}\)|\||`),
};

const GPT2 = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

export const classOf = (characters: CharacterClass): string => CLASSES[characters];

export function patternOf(pattern: Pattern): { String: string } | { Regex: string } {
  switch (pattern.type) {
    case "Literal":
      return { String: pattern.text };
    case "Regex":
      return { Regex: pattern.text };
    case "Character":
      return { Regex: CLASSES[pattern.characters] };
    case "Word":
      return { Regex: String.raw`\w+|[^\w\s]+` };
    case "Gpt2":
      return { Regex: GPT2 };
    case "Smiles":
      return { Regex: SMILES_PATTERNS[pattern.dialect ?? "plain"] };
  }
}

const escaped = (character: string): string =>
  /\w/.test(character)
    ? character
    : /[!-~]/.test(character)
      ? `\\${character}`
      : `\\x{${character.codePointAt(0)?.toString(16)}}`;

export const anyOf = (characters: readonly string[]): string =>
  characters.length === 1 ? characters.map(escaped).join("") : `[${characters.map(escaped).join("")}]`;

const literal = (text: string): string => Array.from(text, escaped).join("");

/** What follows each first character. */
function byFirstCharacter(texts: readonly string[]): Map<string, string[]> {
  const rests = new Map<string, string[]>();
  for (const text of texts) {
    const [first] = text;
    if (first === undefined) continue;
    if (!rests.has(first)) rests.set(first, []);
    rests.get(first)?.push(text.slice(first.length));
  }
  return rests;
}

/** Matches the longest of the texts. Characters with the same continuations share a class, so all 6-mers take 36 characters. */
export function longestOf(texts: readonly string[]): string {
  const firstsByRest = new Map<string, string[]>();
  for (const [first, rests] of byFirstCharacter(texts)) {
    const rest = longestOf(rests);
    firstsByRest.set(rest, [...(firstsByRest.get(rest) ?? []), first]);
  }
  const choices = Array.from(firstsByRest, ([rest, firsts]) => anyOf(firsts) + rest);
  if (texts.includes("")) return choices.length > 0 ? `(?:${choices.join("|")})?` : "";
  return choices.length > 1 ? `(?:${choices.join("|")})` : choices.join("");
}

/**
 * What transformers' Trie takes for a token although one character is too many, such as "<ma?sk>" where "a" is a token.
 * cpp/models/longest_match.cpp explains it.
 */
export function mistakenMatches(tokens: readonly string[]): string[] {
  const known = new Set(tokens);
  const endsInToken = (text: string): boolean =>
    Array.from(text, (_, at) => text.slice(at + 1)).some((end) => known.has(end));
  const found: string[] = [];
  function visit(start: string, rests: readonly string[]): void {
    if (rests.includes("")) return;
    const next = byFirstCharacter(rests);
    if (endsInToken(start)) found.push(`${literal(start)}(?!${anyOf([...next.keys()])})${ANY}${longestOf(rests)}`);
    else for (const [first, later] of next) visit(start + first, later);
  }
  visit("", tokens);
  return found;
}
