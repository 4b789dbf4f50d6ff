// JavaScript's side of cpp/bindings/host.cpp: Unicode's tables. Nothing here may throw into the core.
import { toBytes, toText } from "../base/utf8.js";
import { Property, TRANSFORMS } from "./boundary.js";
import type { Memory } from "./memory.js";

/** Functions that a module imports. */
export type Host = Record<string, (...numbers: number[]) => unknown>;

const PROPERTY_TESTS: Record<Property, Pick<RegExp, "test">> = {
  [Property.letter]: /\p{L}/u,
  [Property.number]: /\p{N}/u,
  [Property.space]: /\p{White_Space}/u,
  [Property.word]: /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]/u,
  [Property.punctuation]: /\p{P}/u,
  [Property.mark]: /\p{M}/u,
  [Property.nonspacingMark]: /\p{Mn}/u,
  [Property.control]: /[\p{Cc}\p{Cf}\p{Co}]/u,
  [Property.changesUpper]: { test: (character) => character.toUpperCase() !== character },
  [Property.changesLower]: { test: (character) => character.toLowerCase() !== character },
};

function transformed(text: string, how: (typeof TRANSFORMS)[number] | undefined): string {
  if (how === "upper") return text.toUpperCase();
  return how === "lower" ? text.toLowerCase() : text.normalize(how?.toUpperCase());
}

export function orNull<T>(run: () => T): T | null {
  try {
    return run();
  } catch {
    return null;
  }
}

function propertiesOf(code: number): number {
  const character = String.fromCodePoint(code);
  return Object.entries(PROPERTY_TESTS).reduce((bits, [bit, has]) => (has.test(character) ? bits | +bit : bits), 0);
}

export function unicodeHost(memory: () => Memory): Host {
  let result: Uint8Array | null;
  return {
    propertiesOf,
    transform(how, address, size) {
      result = orNull(() => toBytes(transformed(toText(memory().bytesAt(address, size)), TRANSFORMS[how])));
      return result?.length ?? -1;
    },
    takeResult(address) {
      memory().bytes.set(result ?? [], address >>> 0);
      result = null;
    },
  };
}
