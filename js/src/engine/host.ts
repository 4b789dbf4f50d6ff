// JavaScript's side of cpp/text/host.h. Nothing here may throw into the core.
import { toBytes, toText } from "../base/utf8.js";
import { messageOf } from "../base/wording.js";
import { translateRegex } from "./regex.js";

/** A start and an end, in bytes, for each match. */
type Find = (bytes: Uint8Array) => Uint32Array | null;

export interface Host {
  propertiesOf(code: number): number;
  transform(how: number, bytes: Uint8Array): Uint8Array | null;
  compile(source: Uint8Array): { find: Find } | { refusal: Uint8Array };
}

const PROPERTIES = [
  /\p{L}/u,
  /\p{N}/u,
  /\p{White_Space}/u,
  /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]/u,
  /\p{P}/u,
  /\p{M}/u,
  /\p{Mn}/u,
  /[\p{Cc}\p{Cf}\p{Co}]/u,
  { test: (character: string) => character.toUpperCase() !== character },
  { test: (character: string) => character.toLowerCase() !== character },
];

const TRANSFORMS: readonly ((text: string) => string)[] = [
  (text) => text.normalize("NFC"),
  (text) => text.normalize("NFD"),
  (text) => text.normalize("NFKC"),
  (text) => text.normalize("NFKD"),
  (text) => text.toUpperCase(),
  (text) => text.toLowerCase(),
];

function orNull<T>(run: () => T): T | null {
  try {
    return run();
  } catch {
    return null;
  }
}

function matchesOf(regex: RegExp, text: string): number[] {
  const offsets: number[] = [];
  for (const { index, 0: match } of text.matchAll(regex)) {
    // Oniguruma skips an empty match that touches the match before it.
    if (match !== "" || index !== offsets.at(-1)) offsets.push(index, index + match.length);
  }
  return offsets;
}

function graphemesOf(segmenter: Intl.Segmenter, text: string): number[] {
  const offsets: number[] = [];
  // A window at a time, since V8 takes quadratic time over one long text.
  for (let start = 0, width = 256; start < text.length;) {
    const window = text.slice(start, start + width);
    const clusters = Array.from(segmenter.segment(window), ({ segment }) => segment.length);
    // The last may be half a surrogate pair, and so the one before it may be cut too.
    if (start + width < text.length) clusters.splice(-2);
    width = clusters.length > 0 ? 256 : 2 * width;
    for (const size of clusters) offsets.push(start, (start += size));
  }
  return offsets;
}

function findWith(matches: (text: string) => number[]): Find {
  return (bytes) =>
    orNull(() => {
      const text = toText(bytes);
      const offsets = Uint32Array.from(matches(text));
      if (text.length === bytes.length) return offsets;
      let unit = 0;
      let byte = 0;
      return offsets.map((offset) => {
        for (; unit < offset; unit++) {
          const code = text.charCodeAt(unit);
          byte += code < 0x80 ? 1 : code < 0x800 || (code & 0xf800) === 0xd800 ? 2 : 3;
        }
        return byte;
      });
    });
}

export const host: Host = {
  propertiesOf(code) {
    const character = String.fromCodePoint(code);
    return PROPERTIES.reduce((bits, property, bit) => (property.test(character) ? bits | (1 << bit) : bits), 0);
  },

  transform: (how, bytes) => orNull(() => toBytes(TRANSFORMS[how]?.(toText(bytes)) ?? "")),

  compile(sourceBytes) {
    try {
      const source = toText(sourceBytes);
      if (source === "\\X") {
        const segmenter = new Intl.Segmenter();
        return { find: findWith((text) => graphemesOf(segmenter, text)) };
      }
      const regex = translateRegex(source);
      return { find: findWith((text) => matchesOf(regex, text)) };
    } catch (error) {
      return { refusal: toBytes(messageOf(error)) };
    }
  },
};
