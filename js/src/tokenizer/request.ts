// From the options of an encoding call to what the core takes.
import {
  BOOLEAN,
  type Check,
  type Checks,
  COUNT,
  FUNCTION,
  invalidArgument,
  isNumberArray,
  LENGTH,
  oneOf,
  POSITIVE_COUNT,
  TEXT,
} from "../base/checks.js";
import { Flag, TRUNCATES } from "../engine/protocol.js";
import type { NoticeRequest } from "../notices/list.js";
import { canClean } from "../notices/meanings.js";
import { option, phrase } from "../base/phrase.js";
import type {
  EncodeOptions,
  NumberArray,
  TensorClass,
  TensorOptions,
  TensorType,
  VariantOptions,
  WindowOptions,
} from "../base/types.js";
import { described } from "../base/wording.js";
import type { Model } from "./model.js";

/** With any class of tensor, and either type. */
export interface AnyTensorOptions extends Omit<TensorOptions, "Tensor" | "dtype"> {
  Tensor?: TensorClass<unknown, never> | undefined;
  dtype?: TensorType | undefined;
}

export const POSITIONS: Check = ["an array of positions", isNumberArray];
export const READING_CHECKS = { clean: BOOLEAN, asMeant: BOOLEAN, unit: oneOf("tpm") };

/** Every call that encodes takes these. */
export const SEQUENCE_CHECKS = {
  ...READING_CHECKS,
  addSpecialTokens: BOOLEAN,
  maxLength: LENGTH,
  strict: BOOLEAN,
  prependBos: BOOLEAN,
  appendEos: BOOLEAN,
};

/** Every call that makes tensors takes these. */
export const LAYOUT_CHECKS = {
  Tensor: FUNCTION,
  dtype: oneOf("int64", "int32"),
  padId: COUNT,
  padToMultipleOf: POSITIVE_COUNT,
  tokenTypeIds: BOOLEAN,
};

export const ENCODE_CHECKS: Checks<EncodeOptions> = {
  ...SEQUENCE_CHECKS,
  mask: POSITIONS,
  pair: TEXT,
  truncation: oneOf(true, false, "longest_first", "only_first", "only_second"),
  padding: oneOf(true, false, "longest", "max_length"),
  paddingSide: oneOf("left", "right"),
  truncationSide: oneOf("left", "right"),
  padId: COUNT,
};
export const TENSOR_CHECKS: Checks<AnyTensorOptions> = {
  ...ENCODE_CHECKS,
  ...LAYOUT_CHECKS,
  specialTokensMask: BOOLEAN,
  offsets: BOOLEAN,
};
export const WINDOW_CHECKS: Checks<WindowOptions> = {
  ...SEQUENCE_CHECKS,
  mask: POSITIONS,
  stride: COUNT,
  offsets: BOOLEAN,
};
export const VARIANT_CHECKS: Checks<VariantOptions> = {
  ...ENCODE_CHECKS,
  flank: LENGTH,
  length: COUNT,
  firstPosition: COUNT,
  offsets: BOOLEAN,
};

const MAX_LENGTH = option("maxLength");

export function noPadId(): never {
  invalidArgument("this model has no pad token to pad with", phrase`pass ${option("padId")}`);
}

function needsMaxLength(action: string): never {
  invalidArgument(`cannot ${action} to a length of Infinity, which is no limit`, phrase`pass ${MAX_LENGTH}`);
}

export function checkRoom(maxLength: number, specials: number): void {
  if (maxLength < specials)
    invalidArgument(phrase`${MAX_LENGTH} is ${maxLength}, but the special tokens alone take ${specials}`);
}

/** Which of its special tokens these options put around a sequence, and how many stand at each end. */
export function frameFor(
  { facts }: Model,
  options: WindowOptions,
): { flags: number; opening: number; closing: number } {
  const { addSpecialTokens = true, prependBos, appendEos } = options;
  if (!facts.endsAreOptional && (prependBos ?? appendEos) !== undefined) {
    invalidArgument(
      phrase`${option("prependBos")} and ${option("appendEos")} are for NatureLM and tagged-text`,
      phrase`use ${option("addSpecialTokens")}`,
    );
  }
  const opens = prependBos ?? (addSpecialTokens && facts.opensByDefault);
  const closes = appendEos ?? (addSpecialTokens && facts.closesByDefault);
  return {
    flags: (opens ? Flag.addsOpening : 0) | (closes ? Flag.addsClosing : 0),
    opening: opens ? facts.openingSize : 0,
    closing: closes ? facts.closingSize : 0,
  };
}

/** Checked, and in ascending order. */
export function maskedPositions(model: Model, mask: NumberArray, place = ""): Uint32Array {
  if (model.specialIds.mask === undefined)
    invalidArgument(phrase`${place}${option("mask")} cannot be used, as this model has no mask token`);
  return Uint32Array.from(mask, (position) =>
    COUNT[1](position)
      ? position
      : invalidArgument(`${place}a mask position must be a whole number from 0, not ${described(position)}`),
  ).sort();
}

function truncationFlags(truncation: EncodeOptions["truncation"]): number {
  if (truncation === "only_second") return TRUNCATES;
  if (truncation === "only_first") return Flag.truncatesFirst;
  return truncation ? Flag.truncatesLongest : 0;
}

/** `options` must have passed their checks. `strict` and `pair` are left to the caller. */
export function requestFor(model: Model, options: EncodeOptions): NoticeRequest {
  const { facts, kind } = model;
  const { padding = false, maxLength = model.maxLength, padId = model.specialIds.pad } = options;
  const truncation = options.truncation ?? (!padding && Number.isFinite(options.maxLength));

  if (options.clean && !canClean(kind))
    invalidArgument(phrase`${option("clean")} is for DNA, RNA and proteins, and this tokenizer's kind is "${kind}"`);
  if (options.unit && kind !== "expression")
    invalidArgument(phrase`${option("unit")} is for expression values, and this tokenizer's kind is "${kind}"`);
  if (maxLength === Infinity && (truncation || padding === "max_length"))
    needsMaxLength(truncation ? "truncate" : "pad");
  if (padding && padId === undefined) noPadId();
  const frame = frameFor(model, options);
  checkRoom(maxLength, frame.opening + frame.closing);

  const asMeant = !!options.asMeant && !options.clean && !model.isVerbatim && canClean(kind);
  const isLeft = (side: string | undefined, byDefault: boolean): boolean => (side ? side === "left" : byDefault);
  return {
    flags:
      frame.flags |
      truncationFlags(truncation) |
      (options.clean || asMeant ? Flag.cleans : 0) |
      (isLeft(options.truncationSide, facts.truncatesLeft) ? Flag.truncatesLeft : 0) |
      (isLeft(options.paddingSide, facts.padsLeft) ? Flag.padsLeft : 0) |
      (padding === "max_length" ? Flag.padsToMaxLength : padding ? Flag.padsToLongest : 0),
    maxLength: maxLength === Infinity ? -1 : maxLength,
    stride: -1,
    padId: padId ?? -1,
    masked: options.mask && maskedPositions(model, options.mask),
    isTpm: options.unit === "tpm",
    asMeant,
  };
}

/** As `requestFor`. `repeats` is how many windows a token is in, on average. */
export function windowRequestFor(model: Model, options: WindowOptions): { request: NoticeRequest; repeats: number } {
  const { stride = 0, maxLength = model.maxLength, offsets } = options;
  if (maxLength === Infinity) needsMaxLength("cut windows");
  const { opening, closing } = frameFor(model, options);
  const room = maxLength - opening - closing;
  if (room < 1) invalidArgument(phrase`${MAX_LENGTH} is ${maxLength}, which leaves no room beside the special tokens`);
  if (stride >= room) {
    invalidArgument(
      phrase`${option("stride")} must be less than ${room}, the number of tokens that a window has beside its special ones`,
    );
  }
  const request = requestFor(model, { ...options, maxLength, truncation: false });
  return {
    request: { ...request, stride, flags: request.flags | (offsets ? Flag.givesOffsets : 0) },
    repeats: maxLength / (room - stride),
  };
}
