// From the rows of a call, as the user gives them, to what the core takes.
import { checkOptions, type Checks, COUNT, invalidArgument, TEXT } from "../base/checks.js";
import { checkTexts, type Place, type RowInputs } from "../engine/inputs.js";
import { Flag } from "../engine/protocol.js";
import type { Request } from "../engine/results.js";
import { ScitokError } from "../base/errors.js";
import type { AnyInput } from "../notices/text.js";
import type { NumberArray, TextInput } from "../base/types.js";
import { MAX_INPUT_LENGTH } from "../base/limits.js";
import { described, grouped, IN_PAIR, tagOf } from "../base/wording.js";
import type { Model } from "./model.js";
import { checkRoom, maskedPositions, POSITIONS } from "./request.js";

interface RowObject {
  input: unknown;
  pair?: TextInput;
  mask?: NumberArray;
}

const ROW_CHECKS: Checks<RowObject> = { input: ["an input", () => true], pair: TEXT, mask: POSITIONS };

const isRowObject = (row: unknown): row is RowObject =>
  typeof row === "object" && row !== null && "input" in row && tagOf(row) === "Object";

function checkRowObject(row: RowObject, place: string): Partial<RowObject> {
  try {
    return checkOptions(row, ROW_CHECKS);
  } catch (error) {
    throw error instanceof ScitokError && place ? error.within(place.slice(0, -2)) : error;
  }
}

function checkPair({ facts }: Model, { flags, maxLength }: Request, pair: TextInput, place: string): void {
  if (facts.pairFrameSize === undefined) {
    throw new ScitokError("unsupported", `${place}this model has no rule for a pair of sequences`, {
      advice: "encode each alone",
    });
  }
  checkTexts([pair], () => place + IN_PAIR);
  if (maxLength >= 0 && flags & (Flag.addsOpening | Flag.addsClosing)) checkRoom(maxLength, facts.pairFrameSize);
}

/** The type of the inputs is checked when they are written. */
export function checkMasks({ inputs, masks }: RowInputs, { masked }: Request, place: Place): void {
  if (!masks && !masked) return;
  for (const [row, input] of inputs.entries()) {
    const last = (masks?.[row] ?? masked)?.at(-1);
    const length = (input as Partial<AnyInput> | undefined)?.length;
    if (last !== undefined && length !== undefined && last >= length)
      invalidArgument(`${place(row)}mask position ${last} is outside the input, whose length is ${length}`);
  }
}

export function loneRow(model: Model, request: Request, input: unknown, pair: TextInput | undefined): RowInputs {
  if (pair === undefined) return { inputs: [input] };
  checkPair(model, request, pair, "");
  return { inputs: [input], pairs: [pair] };
}

/** Gives a copy. */
export const checkRowList = (rows: unknown): unknown[] =>
  Array.isArray(rows)
    ? [...(rows as unknown[])]
    : invalidArgument(`the inputs must be an array, not ${described(rows)}`);

/** With an `idLimit`, even those of an `Int32Array` are checked. */
export function checkIds(ids: ArrayLike<unknown>, place = "", idLimit?: number): Int32Array {
  if (!/Array$/.test(tagOf(ids))) invalidArgument(`${place}the ids must be an array, not ${described(ids)}`);
  if (ids.length > MAX_INPUT_LENGTH)
    throw new ScitokError(
      "limit",
      `there are ${grouped(ids.length)} ids, over the limit of ${grouped(MAX_INPUT_LENGTH)}`,
    );
  if (ids instanceof Int32Array && (idLimit === undefined || ids.every((id) => id >= 0 && id < idLimit))) return ids;
  return Int32Array.from(ids, (id, index) => {
    const number = (typeof id === "bigint" ? Number(id) : id) as number;
    return COUNT[1](number) && number < (idLimit ?? Infinity)
      ? number
      : invalidArgument(`${place}id ${described(id)} at index ${index} is not in the vocabulary`);
  });
}

/** Reads each row once. `pair` is for the rows that have none of their own. */
export function batchRows(
  model: Model,
  request: Request,
  rows: unknown,
  pair: TextInput | undefined,
  place: Place,
): RowInputs {
  const inputs = checkRowList(rows);
  if (pair === undefined && !inputs.some(isRowObject)) return { inputs };

  const pairs: (TextInput | undefined)[] = [];
  const masks: (Uint32Array | undefined)[] = [];
  for (const [index, given] of inputs.entries()) {
    const row = isRowObject(given) ? checkRowObject(given, place(index)) : { input: given };
    const second = row.pair ?? pair;
    if (second !== undefined) checkPair(model, request, second, place(index));
    inputs[index] = row.input;
    pairs.push(second);
    masks.push(row.mask && maskedPositions(model, row.mask, place(index)));
  }
  return { inputs, pairs, masks };
}

/** A row that has no second sequence has an empty one here. */
export const inputsOf =
  ({ inputs, pairs }: RowInputs) =>
  (row: number, isInPair: boolean): AnyInput =>
    isInPair ? (pairs?.[row] ?? "") : (inputs[row] as AnyInput);
