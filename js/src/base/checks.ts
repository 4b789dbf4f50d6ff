import { ScitokError } from "./errors.js";
import { option, type Phrase, phrase } from "./phrase.js";
import type { NumberArray } from "./types.js";
import { described, nearest, quoted, tagOf } from "./wording.js";

/** What an option must be: in words, and as a test. */
export type Check = readonly [expected: string, accepts: (value: unknown) => boolean];
export type Checks<Options> = { readonly [Name in keyof Options]-?: Check };

export const BOOLEAN: Check = ["true or false", (value) => typeof value === "boolean"];
export const NUMBER: Check = ["a finite number", Number.isFinite];
export const COUNT: Check = [
  "a whole number from 0 to 2^31 - 1",
  (value) => value === Number(isNumber(value) && value & 0x7fffffff),
];
export const POSITIVE_COUNT: Check = ["a whole number from 1", (value) => value !== 0 && COUNT[1](value)];
export const LENGTH: Check = ["a whole number or Infinity", (value) => value === Infinity || COUNT[1](value)];
export const STRING: Check = ["a string", (value) => typeof value === "string"];
export const FUNCTION: Check = ["a function", (value) => typeof value === "function"];

export const oneOf = (...values: readonly unknown[]): Check => [
  `one of ${values.map((value) => JSON.stringify(value)).join(", ")}`,
  (value) => values.includes(value),
];

const isNumber = (value: unknown): value is number => typeof value === "number";

export const isBytes = (value: unknown): value is Uint8Array =>
  ArrayBuffer.isView(value) && tagOf(value) === "Uint8Array";

/** An array, whose items are yet to be checked, or a typed array of numbers. */
export const isNumberArray = (value: unknown): value is NumberArray =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && !/^(Big|DataView)/.test(tagOf(value)));

export const TEXT: Check = ["a string or UTF-8 bytes", (value) => typeof value === "string" || isBytes(value)];

export function invalidArgument(problem: string | Phrase, advice?: string | Phrase): never {
  throw new ScitokError("invalid-argument", problem, { advice });
}

/** Returns a copy of the options, each read once. One that is `undefined` counts as not given. */
export function checkOptions<Options extends object>(
  options: Options | undefined,
  checks: Readonly<Partial<Checks<Options>>>,
): Partial<Options> {
  if (options === undefined) return {};
  if (tagOf(options) !== "Object") invalidArgument(`the options must be an object, not ${described(options)}`);
  const checked: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(options)) {
    const check = Object.hasOwn(checks, name) ? checks[name as keyof Options] : undefined;
    if (check === undefined) {
      invalidArgument(
        `there is no option ${quoted(name)} here; the nearest is "${nearest(name, Object.keys(checks)).name}"`,
      );
    }
    if (value === undefined) continue;
    if (!check[1](value)) invalidArgument(phrase`${option(name)} must be ${check[0]}, not ${described(value)}`);
    checked[name] = value;
  }
  return checked as Partial<Options>;
}
