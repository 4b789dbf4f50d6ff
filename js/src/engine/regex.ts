// Hugging Face's library runs patterns on Oniguruma. This rewrites that syntax as JavaScript's where the two can be
// made to mean the same, and throws, naming the construct, where they cannot.
//
// oniguruma-to-es covers more of the syntax, but 4.3.6 weighs 19.8 KB gzipped where this weighs 2: a tenth of the bundle.

const WORD_IN_CLASS = "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}";
// Outside a class Oniguruma consults a Latin-1 table, which also has the superscripts and the fractions.
const WORD = `[${WORD_IN_CLASS}²³¹¼½¾]`;
const BOUNDARY = `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`;

const ESCAPES: Readonly<Record<string, string>> = {
  d: "\\p{Nd}",
  D: "\\P{Nd}",
  s: "\\p{White_Space}",
  S: "\\P{White_Space}",
  h: "\\p{ASCII_Hex_Digit}",
  H: "\\P{ASCII_Hex_Digit}",
  a: "\\x07",
  e: "\\x1b",
  f: "\\f",
  n: "\\n",
  r: "\\r",
  t: "\\t",
  v: "\\v",
};

const OUTSIDE_CLASS: Readonly<Record<string, string>> = {
  ".": "[^\\n]",
  "^": "(?:^|(?<=\\n)(?!$))",
  $: "(?=\\n|$)",
  "\\A": "^",
  "\\z": "$",
  "\\Z": "(?=\\n?$)",
  "\\w": WORD,
  "\\W": `[^${WORD.slice(1)}`,
  "\\b": BOUNDARY,
  "\\B": `(?!${BOUNDARY})`,
};

const ESCAPE = /\\(?:[pP]\{[^}]*\}|x\{[\da-fA-F]+\}|x[0-7][\da-fA-F]|u[\da-fA-F]{4}|.)/suy;
const QUANTIFIER = /([?*+])([?+])?|\{(?:(\d+)|(\d+,\d*)|(,\d+))\}(\?)?/y;
const GROUP = /\((?:\?(?:<[=!]|[:=!>]|i:|<\w+>|.?))?/suy;
const REFERENCE = /\\(?:([1-9])(?!\d)|k<(\w+)>)/y;
const EMPTY_GROUP_CAN_REPEAT = "a repeated group that can match nothing";

function refuse(construct: string): never {
  throw new Error(`JavaScript cannot run ${construct} faithfully`);
}

const literal = (character: string): string =>
  /[\w\u{80}-\u{10ffff}]/u.test(character) ? character : `\\u{${character.charCodeAt(0).toString(16)}}`;

function property(escape: string): string {
  const name = escape.slice(3, -1).replace(/^\^/, "");
  const sign = escape.startsWith("\\P") === (escape[3] === "^") ? "p" : "P";
  for (const spelling of [name, `Script=${name}`]) {
    try {
      return new RegExp(`\\${sign}{${spelling}}`, "u").source;
    } catch {
      // It may be a script.
    }
  }
  return refuse(escape);
}

function translateEscape(escape: string): string {
  const letter = escape.slice(1);
  if (/^[pP]\{/.test(letter)) return property(escape);
  if (/^[xu]./.test(letter)) return `\\u{${letter.replace(/^.\{?|\}$/g, "")}}`;
  return ESCAPES[letter] ?? (/[a-zA-Z\d]/.test(letter) ? refuse(escape) : literal(letter));
}

/** A part of a pattern, and whether it can match the empty string. */
interface Part {
  source: string;
  nullable: boolean;
  /** It has no choice to make and no capture: no alternative, repeat or group that is referred to. */
  isRigid?: boolean;
}

/** A capturing group. Its name is the pattern's, or else its number. */
interface Capture {
  name: string;
  nullable: boolean;
}

class Translator {
  readonly #source: string;
  readonly #block: number | undefined;
  #at = 0;
  #atomics = 0;
  /** The capturing groups opened so far. */
  readonly #names: string[] = [];
  /** Those that every match has passed through by now. A reference to another fails there, and matches nothing here. */
  readonly #matched: Capture[] = [];
  #lookBehinds = 0;

  constructor(source: string, block: number | undefined) {
    this.#source = source;
    this.#block = block;
  }

  translate(): string {
    const anyCase = this.#take(/\(\?i\)/y) !== undefined;
    const { source } = this.#alternatives(anyCase, 0);
    if (this.#at < this.#source.length) refuse("an unmatched )");
    return source;
  }

  #take(sticky: RegExp): RegExpExecArray | undefined {
    sticky.lastIndex = this.#at;
    const match = sticky.exec(this.#source) ?? undefined;
    if (match) this.#at = sticky.lastIndex;
    return match;
  }

  #character(): string {
    return this.#take(ESCAPE)?.[0] ?? this.#take(/./suy)?.[0] ?? refuse("a class with no end");
  }

  #alternatives(anyCase: boolean, depth: number): Part {
    if (depth > 64) refuse("groups nested over 64 deep");
    const whole: Part = { source: "", nullable: false, isRigid: true };
    const matchedBefore = this.#matched.length;
    let count = 0;
    do {
      count++;
      this.#matched.length = matchedBefore;
      let nullable = true;
      while (!this.#take(/(?=[|)]|$)/y)) {
        const part = this.#repeated(this.#matched.length, this.#atom(anyCase, depth));
        whole.source += part.source;
        whole.isRigid &&= part.isRigid === true;
        nullable &&= part.nullable;
      }
      whole.nullable ||= nullable;
      whole.source += "|";
    } while (this.#take(/\|/y));
    if (count > 1) this.#matched.length = matchedBefore;
    return { ...whole, source: whole.source.slice(0, -1), isRigid: whole.isRigid === true && count === 1 };
  }

  #repeated(matchedBefore: number, atom: Part): Part {
    for (let match; (match = this.#take(QUANTIFIER));) {
      const [, sign, mood, exact, range, upTo, lazy] = match;
      // The two engines leave such a loop at different moments.
      if (atom.nullable) refuse(EMPTY_GROUP_CAN_REPEAT);
      const count = sign ?? `{${exact ?? range ?? `0${upTo ?? ""}`}}`;
      const nullable = /^[?*]|^\{0+\b/.test(count);
      const isGreedy = mood !== "?" && lazy === undefined;
      const source = this.#loop(atom, count, isGreedy);
      // To Oniguruma x{2}? is an optional x{2}, not a lazy one.
      if (exact !== undefined && lazy) atom = { source: `(?:${source})?`, nullable: true };
      else atom = { source: mood === "+" ? this.#atomic(source) : source + (mood ?? lazy ?? ""), nullable };
      if (atom.nullable) this.#matched.length = matchedBefore;
    }
    return atom;
  }

  // An engine keeps a way back for each turn of a loop, and a long run overflows its stack. A rigid part can go round
  // in atomic blocks and then singly, which tries the same lengths in the same order, with a way back for each block.
  #loop({ source, isRigid }: Part, count: string, isGreedy: boolean): string {
    const least = /^(\d+),$/.exec({ "*": "0,", "+": "1," }[count] ?? count.slice(1, -1))?.[1];
    const turns = `(?:${source})`;
    if (!this.#block || least === undefined || !isRigid || !isGreedy || this.#lookBehinds > 0) return turns + count;
    return `${turns}{${least}}(?:${this.#atomic(`${turns}{${this.#block}}`)})*${turns}{0,${this.#block - 1}}`;
  }

  // A look-ahead never gives back what it matched.
  #atomic(source: string): string {
    if (this.#lookBehinds > 0) refuse("an atomic group inside a look-behind");
    const name = `atomic${this.#atomics++}`;
    return `(?=(?<${name}>${source}))\\k<${name}>`;
  }

  #atom(anyCase: boolean, depth: number): Part {
    if (this.#take(QUANTIFIER)) refuse("a quantifier with nothing to repeat");
    const opening = this.#take(GROUP)?.[0];
    if (opening !== undefined) return this.#group(opening, anyCase, depth);
    if (this.#take(/\[/y))
      return { source: anyCase ? refuse("a class under (?i)") : this.#class(), nullable: false, isRigid: true };
    const reference = this.#take(REFERENCE);
    if (reference) return this.#reference(reference, anyCase);

    const character = this.#character();
    const special = OUTSIDE_CLASS[character];
    if (special !== undefined) return { source: special, nullable: !special.startsWith("["), isRigid: true };
    const source = character.startsWith("\\") ? translateEscape(character) : literal(character);
    return { source: anyCase ? this.#inAnyCase(character, source) : source, nullable: false, isRigid: true };
  }

  #reference([escape, number, name = number]: RegExpExecArray, anyCase: boolean): Part {
    if (anyCase || this.#lookBehinds > 0) refuse(`${escape} under (?i) or in a look-behind`);
    const group = this.#matched.find((capture) => capture.name === name);
    if (!group) refuse(`${escape}, whose group may not have matched,`);
    // With a named group in the pattern, the others do not count.
    if (/^\d/.test(group.name) && /\(\?<\w+>/.test(this.#source)) refuse(`${escape} beside a named group`);
    return { source: `\\k<group${group.name}>`, nullable: group.nullable, isRigid: true };
  }

  // Node 20 has no (?i:...), so each letter becomes a class.
  #inAnyCase(character: string, source: string): string {
    if (/^\\[pPxu]|[^\0-\x7f]/.test(character)) refuse(`${character} under (?i)`);
    if (!/^[a-z]$/i.test(character)) return source;
    // Oniguruma also matches these pairs against ß and the ligatures.
    if (/^(s[st]|f[fil])/i.test(this.#source.slice(this.#at - 1, this.#at + 1)))
      refuse("ss, st, ff, fi or fl under (?i)");
    const lower = character.toLowerCase();
    return `[${lower}${lower.toUpperCase()}${{ s: "\u017f", k: "\u212a" }[lower] ?? ""}]`;
  }

  #group(opening: string, anyCase: boolean, depth: number): Part {
    if (!/^\($|^\(\?(<?[=!]|[:>]|i:|<\w+>)$/.test(opening)) refuse(`the group ${opening}`);
    const looksBehind = /^\(\?<[=!]/.test(opening) ? 1 : 0;
    const name = opening === "(" ? String(this.#names.length + 1) : /<(\w+)>/.exec(opening)?.[1];
    const hasReferences = /\\[1-9k]/.test(this.#source);
    if (name !== undefined && hasReferences && this.#names.includes(name)) refuse(`a second group named ${name}`);
    if (name !== undefined) this.#names.push(name);
    const matchedBefore = this.#matched.length;
    this.#lookBehinds += looksBehind;
    const inner = this.#alternatives(anyCase || opening === "(?i:", depth + 1);
    this.#lookBehinds -= looksBehind;
    if (!this.#take(/\)/y)) refuse("a group with no end");
    // JavaScript runs a look-behind backwards, and so may capture something else in it.
    if (looksBehind || opening === "(?!") this.#matched.length = matchedBefore;
    if (/[=!]$/.test(opening)) return { source: `${opening}${inner.source})`, nullable: true };
    if (name !== undefined && hasReferences) {
      this.#matched.push({ name, nullable: inner.nullable });
      return { source: `(?<group${name}>${inner.source})`, nullable: inner.nullable };
    }
    if (opening === "(?>") return { source: this.#atomic(inner.source), nullable: inner.nullable };
    return { ...inner, source: `(?:${inner.source})` };
  }

  #class(): string {
    let source = this.#take(/\^/y) ? "[^" : "[";
    // A ] in first place is a member.
    do {
      if (this.#take(/\[|&&/y)) refuse("a nested, POSIX or intersected class");
      const member = this.#character();
      const translated =
        member === "\\w" ? WORD_IN_CLASS : member.startsWith("\\") ? translateEscape(member) : literal(member);
      source += translated;
      if (!/^\\p/i.test(translated) && this.#take(/-(?!\])/y)) source += "-";
    } while (!this.#take(/\]/y));
    return `${source}]`;
  }
}

/** With `block`, loops take that many turns at a time: the matches are the same, and long runs need little stack. */
export const translateRegex = (source: string, block?: number): RegExp =>
  new RegExp(new Translator(source, block).translate(), "gu");
