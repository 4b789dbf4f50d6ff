// From the options of an encoding call to what the core takes.
import { BOOLEAN, type Checks, COUNT, FUNCTION, invalidArgument, isNumberArray, LENGTH, oneOf } from "../checks.js";
import type { Request } from "../engine/handle.js";
import { type Facts, Flag } from "../engine/protocol.js";
import type { EncodeOptions, Kind, NumberArray, SpecialIds, WindowOptions } from "../types.js";
import { described } from "../wording.js";

const SHARED_CHECKS: Checks<Omit<WindowOptions, "stride">> = {
  addSpecialTokens: BOOLEAN,
  maxLength: LENGTH,
  strict: BOOLEAN,
  clean: BOOLEAN,
  mask: ["an array of positions", isNumberArray],
  unit: oneOf("tpm"),
  prependBos: BOOLEAN,
  appendEos: BOOLEAN,
};

export const ENCODE_CHECKS: Checks<EncodeOptions> = {
  ...SHARED_CHECKS,
  truncation: BOOLEAN,
  padding: oneOf(true, false, "longest", "max_length"),
  paddingSide: oneOf("left", "right"),
  truncationSide: oneOf("left", "right"),
  padId: COUNT,
};
export const TENSOR_CHECKS = { ...ENCODE_CHECKS, Tensor: FUNCTION };
export const WINDOW_CHECKS: Checks<WindowOptions> = { ...SHARED_CHECKS, stride: COUNT };

/** What options are weighed against. */
export interface Model {
  facts: Facts;
  kind: Kind;
  maxLength: number;
  specialIds: SpecialIds;
}

export const canClean = (kind: Kind): boolean => kind === "dna" || kind === "rna" || kind === "protein";

/** The special tokens that these options put before and after a sequence. */
export function framingOf({ facts }: Model, options: EncodeOptions): { opening: Int32Array; closing: Int32Array } {
  const { addSpecialTokens = true, prependBos, appendEos } = options;
  if (!facts.endsAreOptional && (prependBos ?? appendEos) !== undefined) {
    invalidArgument("prependBos and appendEos are for NatureLM and tagged-text; use addSpecialTokens");
  }
  const part = (ids: Int32Array, wanted: boolean): Int32Array => (wanted ? ids : new Int32Array());
  return {
    opening: part(facts.opening, prependBos ?? (addSpecialTokens && facts.opensByDefault)),
    closing: part(facts.closing, appendEos ?? (addSpecialTokens && facts.closesByDefault)),
  };
}

function maskedPositions(model: Model, mask: NumberArray | undefined): Uint32Array | undefined {
  if (mask === undefined) return undefined;
  if (model.specialIds.mask === undefined) invalidArgument("mask cannot be used, as this model has no mask token");
  return Uint32Array.from(mask, (position) =>
    COUNT[1](position)
      ? position
      : invalidArgument(`a mask position must be a whole number from 0, not ${described(position)}`),
  ).sort();
}

/** `options` must have passed their checks. */
export function requestFor(model: Model, options: EncodeOptions): Request {
  const { facts, kind } = model;
  const { padding = false, maxLength = model.maxLength, padId = model.specialIds.pad } = options;
  const truncates = options.truncation ?? (!padding && Number.isFinite(options.maxLength));

  if (options.clean && !canClean(kind))
    invalidArgument(`clean is for DNA, RNA and proteins, and this tokenizer's kind is "${kind}"`);
  if (options.unit && kind !== "expression")
    invalidArgument(`unit is for expression values, and this tokenizer's kind is "${kind}"`);
  if (maxLength === Infinity && (truncates || padding === "max_length")) {
    invalidArgument(`cannot ${truncates ? "truncate" : "pad"} to a maxLength of Infinity; pass a maxLength`);
  }
  if (padding && padId === undefined) invalidArgument(NO_PAD_ID);
  const { opening, closing } = framingOf(model, options);
  const specials = opening.length + closing.length;
  if (maxLength < specials) invalidArgument(`maxLength is ${maxLength}, but the special tokens alone take ${specials}`);

  const isLeft = (side: string | undefined, byDefault: boolean): boolean => (side ? side === "left" : byDefault);
  return {
    flags:
      (opening.length > 0 ? Flag.opens : 0) |
      (closing.length > 0 ? Flag.closes : 0) |
      (options.strict ? Flag.tracks : 0) |
      (options.clean ? Flag.cleans : 0) |
      (truncates ? Flag.truncates : 0) |
      (isLeft(options.truncationSide, facts.truncatesLeft) ? Flag.truncatesLeft : 0) |
      (isLeft(options.paddingSide, facts.padsLeft) ? Flag.padsLeft : 0) |
      (padding === "max_length" ? Flag.padsToMaxLength : padding ? Flag.padsToLongest : 0),
    maxLength: maxLength === Infinity ? -1 : maxLength,
    padId: padId ?? -1,
    masked: maskedPositions(model, options.mask),
    isTpm: options.unit === "tpm",
  };
}

export const NO_PAD_ID = "this model has no pad token to pad with; pass padId";
