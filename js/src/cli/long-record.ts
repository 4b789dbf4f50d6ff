// Offsets take twice the memory of ids, and a chromosome's do not fit in the engine. So its ids come from one plain
// `encode`, and its notices and offsets from `inspect` on one piece at a time, checked against those ids.
import { at } from "../engine/protocol.js";
import { canClean } from "../tokenizer/request.js";
import type { Notice, Tokenizer } from "../types.js";
import { grouped } from "../wording.js";
import type { Part, Settings } from "./encoder.js";

const PIECE_LETTERS = 2 ** 20;
/** Tokens this near the end of a piece may have been changed by the cut, and are left to the next one. */
const MARGIN_LETTERS = 2 ** 12;

export const isLong = ({ kind }: Tokenizer, content: unknown): content is string =>
  typeof content === "string" && content.length > 2 * PIECE_LETTERS && canClean(kind);

interface Piece {
  /** The index of its first token among those of the sequence. */
  first: number;
  /** Counted from `from`. */
  offsets: Uint32Array;
  from: number;
  notices: Notice[];
}

/** A record's ids, and the part of them that lies between the special tokens. */
interface Framed {
  ids: Int32Array;
  opening: Int32Array;
  body: Int32Array;
  closing: Int32Array;
}

const bytesOf = (ids: Int32Array): Uint8Array => new Uint8Array(ids.buffer, ids.byteOffset, ids.byteLength);
const areSame = (a: Int32Array, b: Int32Array): boolean => Buffer.compare(bytesOf(a), bytesOf(b)) === 0;

function frame(tokenizer: Tokenizer, ids: Int32Array): Framed | undefined {
  const probe = tokenizer.inspect("ACGT".repeat(4));
  const isInput = (_: number, i: number): boolean => probe.offsets[2 * i] !== probe.offsets[2 * i + 1];
  const opening = probe.ids.subarray(0, probe.ids.findIndex(isInput));
  const closing = probe.ids.subarray(probe.ids.findLastIndex(isInput) + 1);
  const body = ids.subarray(opening.length, ids.length - closing.length);
  const fits =
    areSame(opening, ids.subarray(0, opening.length)) && areSame(closing, ids.subarray(ids.length - closing.length));
  return fits && body.length > 0 ? { ids, opening, body, closing } : undefined;
}

/** Each piece begins where a token does. */
function* piecesOf(tokenizer: Tokenizer, sequence: string, framed: Framed, { common }: Settings): Generator<Piece> {
  const { opening, body } = framed;
  for (let first = 0, from = 0, size = PIECE_LETTERS; ;) {
    const { ids, offsets, notices } = tokenizer.inspect(sequence.slice(from, from + size), {
      ...common,
      addSpecialTokens: false,
    });
    const isLast = from + size >= sequence.length;
    const count = isLast ? ids.length : ids.findIndex((_, i) => at(offsets, 2 * i) >= size - MARGIN_LETTERS);
    if (count < 0) {
      // One token, such as that of a run of N, reaches past the piece.
      size *= 2;
    } else if (areSame(ids.subarray(0, count), body.subarray(first, isLast ? undefined : first + count))) {
      const cut = isLast ? size : at(offsets, 2 * count);
      const before = notices
        .filter(({ start }) => start < cut)
        .map((notice) => ({ ...notice, end: Math.min(notice.end, cut) }));
      yield { first, from, offsets: offsets.subarray(0, 2 * count), notices: before };
      if (isLast) return;
      [first, from, size] = [first + count, from + cut, PIECE_LETTERS];
    } else {
      // This model reads a piece differently from the whole.
      const whole = tokenizer.inspect(sequence, common);
      const rest = whole.offsets.subarray(2 * (opening.length + first), 2 * (opening.length + body.length));
      yield { first, from: 0, offsets: rest, notices: whole.notices.filter(({ start }) => start >= from) };
      return;
    }
  }
}

function shifted({ code, start, end, message }: Notice, by: number): Notice {
  const shift = (position: string): string => grouped(Number(position.replaceAll(",", "")) + by);
  const moved = message.replace(/ at positions? [\d, to]+: /, (place) => place.replace(/\d[\d,]*/g, shift));
  return { code, start: start + by, end: end + by, message: moved };
}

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
  for (const { first, from, offsets, notices } of piecesOf(tokenizer, sequence, framed, settings)) {
    for (const notice of notices) if (notice.code !== "too-long") report(shifted(notice, from));
    const past = first + offsets.length / 2;
    for (let token; (token = starts.length * step) < past;) starts.push(from + at(offsets, 2 * (token - first)));
    for (let token; ends.length < count && (token = Math.min(ends.length * step + room, body.length) - 1) < past;)
      ends.push(from + at(offsets, 2 * (token - first) + 1));
  }
  if (windows) return windowsOf(framed, room, step, starts, ends);
  if (ids.length > maxLength) {
    const message = `${grouped(ids.length)} of ${grouped(maxLength)} tokens. Pass --max-length to cut it, or --windows`;
    report({ code: "too-long", start: 0, end: sequence.length, message });
  }
  return [{ ids }];
}
