// Offsets take twice the memory of ids, and a chromosome's do not fit in the engine. So its ids come from one plain
// `encode`, and its notices and offsets from `inspect` on one piece at a time, checked against those ids.
import { at } from "../engine/protocol.js";
import { canClean } from "../tokenizer/model.js";
import type { Notice, Tokenizer } from "../types.js";
import { grouped } from "../wording.js";
import type { Part, Settings } from "./encoder.js";
import { areSame, frame, type Framed, piecesOf } from "./pieces.js";

const PIECE_LETTERS = 2 ** 20;

export const isLong = ({ kind }: Tokenizer, content: unknown): content is string =>
  typeof content === "string" && content.length > 2 * PIECE_LETTERS && canClean(kind);

function* windowsOf(
  { opening, body, closing }: Framed,
  room: number,
  step: number,
  starts: number[],
  ends: number[],
): Generator<Part> {
  for (const [i, end] of ends.entries()) {
    const tokens = body.subarray(i * step, i * step + room);
    const ids = new Int32Array(opening.length + tokens.length + closing.length);
    ids.set(opening);
    ids.set(tokens, opening.length);
    ids.set(closing, ids.length - closing.length);
    yield { ids, start: at(starts, i), end };
  }
}

/** If the model keeps the start of a record, then the first piece has all the notices. */
function encodeStart(
  tokenizer: Tokenizer,
  sequence: string,
  settings: Settings,
  report: (notice: Notice) => void,
): Part[] | undefined {
  const options = { ...settings.common, maxLength: settings.maxLength };
  const { ids, notices } = tokenizer.inspect(sequence.slice(0, PIECE_LETTERS), options);
  const cut = notices.find(({ code }) => code === "truncated");
  if (!cut || cut.start === 0 || !areSame(ids, tokenizer.encode(sequence, options))) return undefined;
  const message = cut.message.replace(/^.*?; /, "");
  for (const notice of notices) report(notice === cut ? { ...cut, end: sequence.length, message } : notice);
  return [{ ids }];
}

/** Gives what the tokenizer does for the whole record, or undefined, before any notice, if it cannot go by pieces. */
export function encodeLong(
  tokenizer: Tokenizer,
  sequence: string,
  settings: Settings,
  report: (notice: Notice) => void,
  pieceLetters = PIECE_LETTERS,
): Iterable<Part> | undefined {
  const { common, windows, maxLength = tokenizer.maxLength } = settings;
  if (!windows && settings.maxLength !== undefined) return encodeStart(tokenizer, sequence, settings, report);
  const framed = frame(tokenizer, tokenizer.encode(sequence, common));
  if (!framed) return undefined;

  const { ids, body } = framed;
  const room = windows ? maxLength - (ids.length - body.length) : body.length;
  const step = room - (windows?.stride ?? 0);
  const starts: number[] = [];
  const ends: number[] = [];
  const count = 1 + Math.max(0, Math.ceil((body.length - room) / step));
  for (const { first, from, offsets, notices } of piecesOf(tokenizer, sequence, framed, common, pieceLetters)) {
    for (const notice of notices) if (notice.code !== "too-long") report(notice);
    const past = first + offsets.length / 2;
    for (let token; (token = starts.length * step) < past;) starts.push(from + at(offsets, 2 * (token - first)));
    for (let token; ends.length < count && (token = Math.min(ends.length * step + room, body.length) - 1) < past;)
      ends.push(from + at(offsets, 2 * (token - first) + 1));
  }
  if (windows) return windowsOf(framed, room, step, starts, ends);
  if (ids.length > maxLength) {
    const message = `${grouped(ids.length)} of ${grouped(maxLength)} tokens. Pass --max-length to cut it, or --windows`;
    report({ code: "too-long", cause: "length", start: 0, end: sequence.length, problem: message, message });
  }
  return [{ ids }];
}
