// `encodeTensors`: the rows that are yet to be encoded, and those that have their ids.
import { invalidArgument } from "../base/checks.js";
import { allocating } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import type { EncodedRow, Notice, Tensors } from "../base/types.js";
import { grouped } from "../base/wording.js";
import { ALONE, IN_BATCH, type Place } from "../engine/inputs.js";
import { fieldOf, Flag, RowField, TRUNCATES } from "../engine/protocol.js";
import { type Encoded, withFlags } from "../engine/results.js";
import { NoticeList, noticeOf } from "../notices/list.js";
import { wholeRequest } from "../notices/scanner.js";
import { type AnyTensorOptions, requestFor } from "./request.js";
import { batchRows, checkIds, checkRowList, inputsOf } from "./rows.js";
import type { Runner } from "./runner.js";
import { type TensorRow, toTensors } from "./tensor-layout.js";

const hasIds = (row: unknown): row is EncodedRow => typeof row === "object" && row !== null && "ids" in row;

function rowsOf({ ids, rows, types, offsets }: Encoded): TensorRow[] {
  return Array.from({ length: rows.length / RowField.size }, (_, row) => {
    const end = fieldOf(rows, row, RowField.end);
    const start = end - fieldOf(rows, row, RowField.length);
    return {
      ids: ids.subarray(start, end),
      types: types?.subarray(start, end),
      offsets: offsets?.subarray(2 * start, 2 * end),
    };
  });
}

/** The tokens that frame or pad a row. A model's files need not give each of them a role. */
function framingOf({ handle, model }: Runner): Set<number | undefined> {
  const { cls, sep, bos, eos, pad } = model.specialIds;
  const request = withFlags(wholeRequest(), Flag.addsClosing);
  const frame = model.kind === "expression" ? [] : handle.encode({ inputs: [""] }, request, ALONE).ids;
  return new Set([cls, sep, bos, eos, pad, ...frame]);
}

function tooLong(place: string, length: number, limit: number): Notice {
  const problem = `${place}${grouped(length)} tokens are over the model's limit of ${grouped(limit)}`;
  return noticeOf({ code: "too-long", cause: "length", start: 0, end: 0, problem, fix: { truncation: true } });
}

/** What a pipeline of transformers.js needs beyond the public options. */
export interface PipelineNeeds {
  /** The rows are prompts, which get no closing token. */
  staysOpen?: boolean;
  /** The user did not ask for the truncation. */
  warnsOfCuts?: boolean;
}

/** `options` must have passed their checks. */
export function encodeTensors(
  runner: Runner,
  inputs: unknown,
  options: AnyTensorOptions,
  { staysOpen, warnsOfCuts }: PipelineNeeds = {},
): Tensors<unknown> {
  const { model } = runner;
  const { tokenTypeIds = model.facts.takesTokenTypes, offsets, specialTokensMask, pair, strict } = options;
  const given = checkRowList(inputs);
  const padded = requestFor(model, options);
  const flags =
    (padded.flags & ~(Flag.padsToLongest | Flag.padsToMaxLength | (staysOpen ? Flag.addsClosing : 0))) |
    (warnsOfCuts ? Flag.givesNotices : 0) |
    (offsets || specialTokensMask ? Flag.givesOffsets : 0) |
    (tokenTypeIds ? Flag.givesTypes : 0);
  const request = { ...padded, flags };

  const unencoded = [...given.keys()].filter((index) => !hasIds(given[index]));
  const place: Place = (row) => IN_BATCH(row === undefined ? row : unencoded[row]);
  const toEncode = batchRows(
    model,
    request,
    unencoded.map((index) => given[index]),
    pair,
    place,
  );
  const warnings: Notice[] = [];
  const encoded = runner.run({ rows: toEncode, request, place, strict }, (results) => {
    const notices = new NoticeList(
      warnsOfCuts ? results.notices : undefined,
      runner.contextOf(request, inputsOf(toEncode)),
    );
    for (let i = 0; i < notices.length; i++) if (notices.code(i) === "truncated") warnings.push(notices.get(i));
    return rowsOf(results).values();
  });

  const rows = given.map((row, index): TensorRow => {
    if (!hasIds(row)) return encoded.next().value as TensorRow;
    const ids = checkIds(row.ids, IN_BATCH(index), model.facts.idLimit);
    if (pair !== undefined || request.masked || (flags & TRUNCATES && ids.length > request.maxLength)) {
      const names = phrase`${option("pair")}, ${option("mask")} and ${option("truncation")}`;
      invalidArgument(
        phrase`${IN_BATCH(index)}this row has its ids already`,
        phrase`give ${names} to the call that encodes it`,
      );
    }
    return { ids, types: row.tokenTypeIds, offsets: row.offsets };
  });

  const tensors = allocating(() =>
    toTensors(rows, {
      ...options,
      tokenTypeIds,
      padToMultipleOf: options.padToMultipleOf ?? (model.isVerbatim ? 1 : model.expects.tokenMultiple),
      shortest: padded.flags & Flag.padsToMaxLength ? padded.maxLength : 0,
      padId: padded.padId,
      framing: specialTokensMask ? framingOf(runner) : undefined,
      padsLeft: (flags & Flag.padsLeft) !== 0,
    }),
  );
  for (const [index, { ids }] of rows.entries())
    if (ids.length > model.maxLength) warnings.push(tooLong(IN_BATCH(index), ids.length, model.maxLength));
  for (const warning of warnings) runner.warn(warning);
  return tensors;
}
