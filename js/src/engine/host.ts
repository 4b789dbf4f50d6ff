// JavaScript's side of cpp/bindings/host.cpp: Unicode's tables. Nothing here may throw into the core.
import { toBytes, toText } from "../base/utf8.js";
import { Property, TRANSFORMS } from "./boundary.js";
import type { Memory } from "./memory.js";

/** Functions that a module imports. */
export type Host = Record<string, (...numbers: number[]) => unknown>;

const PROPERTY_TESTS: Record<keyof typeof Property, Pick<RegExp, "test">> = {
  letter: /\p{L}/u,
  number: /\p{N}/u,
  space: /\p{White_Space}/u,
  word: /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]/u,
  punctuation: /\p{P}/u,
  mark: /\p{M}/u,
  nonspacingMark: /\p{Mn}/u,
  control: /[\p{Cc}\p{Cf}\p{Co}]/u,
  changesUpper: { test: (character) => character.toUpperCase() !== character },
  changesLower: { test: (character) => character.toLowerCase() !== character },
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
  const names = Object.keys(Property) as (keyof typeof Property)[];
  return names.reduce((bits, name) => (PROPERTY_TESTS[name].test(character) ? bits | Property[name] : bits), 0);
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
