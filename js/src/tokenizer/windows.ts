// Hands out the windows that the core cuts: all at once for a short input, and as they are read for a long one.
import { ALONE, checkTexts } from "../engine/inputs.js";
import { at, fieldOf, PlaceField, RowField } from "../engine/protocol.js";
import type { Encoded } from "../engine/results.js";
import { Stream, streamSizes } from "../engine/stream.js";
import { allocating } from "../base/errors.js";
import { NoticeList } from "../notices/list.js";
import { explained } from "../notices/refusal.js";
import type { AnyInput } from "../notices/text.js";
import { warningFor } from "../notices/warning.js";
import type { TextInput, TokenWindow, WindowOptions } from "../base/types.js";
import { windowRequestFor } from "./request.js";
import { checkMasks } from "./rows.js";
import type { Call, Runner } from "./runner.js";

function* windowsIn({ ids, rows, offsets, places = new Uint32Array() }: Encoded): Generator<TokenWindow> {
  for (let row = 0, first = 0; row < rows.length / RowField.size; row++) {
    const last = fieldOf(rows, row, RowField.end);
    const place = PlaceField.size * row;
    const window: TokenWindow = {
      ids: ids.slice(first, last),
      start: at(places, place + PlaceField.start),
      end: at(places, place + PlaceField.end),
    };
    if (offsets) window.offsets = offsets.slice(2 * first, 2 * last);
    yield window;
    first = last;
  }
}

/** Whether the call may yet throw for something that lies further on in the text. Most sequences cost one quick scan. */
function mayThrow(runner: Runner, text: TextInput, call: Call): boolean {
  const { handle, isVerbatim } = runner;
  if (handle.facts.mayRefuse || runner.judgesEveryRow(call)) return true;
  for (let start = 0; !isVerbatim && start < text.length; start += streamSizes.part) {
    const end = start + streamSizes.part;
    const part = typeof text === "string" ? text.slice(start, end) : text.subarray(start, end);
    if (handle.mayBeMiswritten(part, call.request)) return true;
  }
  return false;
}

/** Errors come from this call, not from reading the windows. So does the warning, if the text had to be read ahead. */
function streamWindows(runner: Runner, text: TextInput, call: Call): Iterable<TokenWindow> {
  const { request } = call;
  const context = runner.contextOf(request, () => text, runner.shareScanner());
  const { handle } = context.scanner;
  let isJudged = false;
  const judge = (records: Uint32Array): void => {
    isJudged = true;
    const notices = new NoticeList(records, context);
    runner.refuseIfLossy(call, 0, notices);
    runner.warn(warningFor(notices, 0, text.length, ""));
  };

  // A part's windows are copied before the first is handed out, since the reader may call into the core.
  function* parts(): Generator<TokenWindow[], void> {
    const stream = new Stream(handle, request, text);
    try {
      for (const results of stream.read(text)) {
        const windows = [...windowsIn(results)];
        // Without chunks, the first results come once all of the text is tokenized.
        if (!isJudged && handle.facts.lookahead === undefined) judge(results.notices?.slice() ?? new Uint32Array());
        yield windows;
      }
      if (!isJudged) judge(stream.progress().notices.slice());
    } finally {
      stream.close();
    }
  }

  let started: { head: TokenWindow[]; rest: Iterable<TokenWindow[]> } | undefined;
  try {
    if (handle.facts.lookahead !== undefined && mayThrow(runner, text, call))
      judge(context.scanner.scan(text, request).records);
    const rest = parts();
    started = { head: rest.next().value ?? [], rest };
  } catch (error) {
    throw explained(error, context);
  }
  return {
    *[Symbol.iterator]() {
      const { head, rest } = started ?? { head: [], rest: parts() };
      started = undefined;
      yield* head;
      for (const windows of rest) yield* windows;
    },
  };
}

/** `options` must have passed their checks. */
export function encodeWindows(runner: Runner, input: unknown, options: WindowOptions): Iterable<TokenWindow> {
  const { request, repeats } = windowRequestFor(runner.model, options);
  const rows = { inputs: [input] };
  const isLong = ((input as Partial<AnyInput> | undefined)?.length ?? 0) * repeats > streamSizes.longest;
  const call = { rows, request, place: ALONE, strict: options.strict };
  if (!isLong || runner.model.kind === "expression")
    return runner.run(call, (encoded) => ({ [Symbol.iterator]: () => windowsIn(encoded) }));
  checkTexts(rows.inputs, ALONE);
  checkMasks(rows, request, ALONE);
  // The caller is free to change its bytes once this call is over.
  const text = typeof input === "string" ? input : allocating(() => new Uint8Array(input as Uint8Array));
  return streamWindows(runner, text, call);
}
