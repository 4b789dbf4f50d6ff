// Where a window of tokens lies is known only once it is encoded, so its N and its other strand are seen to afterwards.
import { ALONE } from "../../engine/inputs.js";
import { at, Flag } from "../../engine/protocol.js";
import { type Request, withFlags } from "../../engine/results.js";
import type { LongText } from "../../engine/stream.js";
import { NoticeTable } from "../../notices/table.js";
import { excerpt } from "../../notices/text.js";
import type { Runner } from "../../tokenizer/runner.js";
import { otherStrand, shareOfN } from "./bases.js";
import { filterRows, joinRows, type Result, type Rows, rowsOf, sliceRows } from "./rows.js";
import type { EncodeRecordsOptions } from "./types.js";

interface WindowEncoder {
  runner: Runner;
  request: Request;
  settings: Pick<EncodeRecordsOptions, "maxN" | "bothStrands">;
}

/** Leaves out the windows that have too many N, and puts after each of the others its minus strand. */
export function finishWindows(
  { runner, request, settings: { maxN, bothStrands } }: WindowEncoder,
  all: Rows,
  textOf: (input: number) => LongText,
): Omit<Result, "findings"> {
  if (!all.spans) return { rows: all };
  const basesOf = ({ inputs, spans = inputs }: Rows, row: number): string =>
    excerpt(textOf(at(inputs, row)), at(spans, 2 * row), at(spans, 2 * row + 1));
  const kept = maxN === undefined ? all : filterRows(all, (row) => shareOfN(basesOf(all, row)) <= maxN);
  const leftOut = all.ends.length - kept.ends.length;
  if (!bothStrands || kept.ends.length === 0) return { rows: kept, leftOut };

  // The next call overwrites the core's results.
  const plus = joinRows([kept]);
  const inputs = Array.from(plus.inputs, (_, row) => otherStrand(basesOf(plus, row), runner.model.kind));
  // With learned tokens, the other strand of a full window may need a few more than there is room for.
  const cutting = withFlags({ ...request, stride: -1 }, Flag.truncatesLongest);
  const encoded = runner.handle.encodeInPlace({ inputs }, cutting, ALONE);
  const minus = { ...plus, ...rowsOf(encoded), inputs: plus.inputs };
  const pairs = inputs.flatMap((_, row) => [sliceRows(plus, row, row + 1), mirrored(sliceRows(minus, row, row + 1))]);
  const cut = new NoticeTable(new NoticeTable(encoded.notices).filter((code) => code === "truncated")).length;
  return { rows: joinRows(pairs), leftOut, cut };
}

/** Turns the offsets of one window's minus strand into positions of the plus strand. */
function mirrored(window: Rows): Rows {
  const { offsets, spans } = window;
  const end = spans?.[1] ?? 0;
  for (let i = 0; offsets && i < offsets.length; i += 2)
    [offsets[i], offsets[i + 1]] = [end - at(offsets, i + 1), end - at(offsets, i)];
  return window;
}
