// Inspects a long sequence one piece at a time, and checks each piece against the ids of the whole.
import { at } from "../engine/protocol.js";
import type { EncodeOptions, Inspection, Notice, Tokenizer } from "../types.js";
import { grouped } from "../wording.js";

const PROBE = "ACGT".repeat(4);

function shifted({ start, end, message, ...rest }: Notice, by: number): Notice {
  const shift = (position: string): string => grouped(Number(position.replaceAll(",", "")) + by);
  const moved = message.replace(/ at positions? [\d, to]+: /, (place) => place.replace(/\d[\d,]*/g, shift));
  return { ...rest, start: start + by, end: end + by, message: moved };
}

interface Piece {
  /** The index of its first token among those of the sequence. */
  first: number;
  /** Counted from `from`. */
  offsets: Uint32Array;
  from: number;
  /** Counted from the start of the sequence. */
  notices: Notice[];
}

/** A record's ids, and the part of them that lies between the special tokens. */
export interface Framed {
  ids: Int32Array;
  opening: Int32Array;
  body: Int32Array;
  closing: Int32Array;
}

const bytesOf = (ids: Int32Array): Uint8Array => new Uint8Array(ids.buffer, ids.byteOffset, ids.byteLength);
export const areSame = (a: Int32Array, b: Int32Array): boolean => Buffer.compare(bytesOf(a), bytesOf(b)) === 0;

/** How many tokens at each end stand for no input. */
function emptyEnds({ ids, offsets }: Inspection): [number, number] {
  const isInput = (_: number, i: number): boolean => offsets[2 * i] !== offsets[2 * i + 1];
  return [ids.findIndex(isInput), ids.length - 1 - ids.findLastIndex(isInput)];
}

/** Undefined if the ids are not framed as those of a plain sequence are. */
export function frame(tokenizer: Tokenizer, ids: Int32Array): Framed | undefined {
  const probe = tokenizer.inspect(PROBE);
  const [before, after] = emptyEnds(probe);
  // A prefix such as "▁" is empty too, but belongs to the body.
  const [prefixes, suffixes] = emptyEnds(tokenizer.inspect(PROBE, { addSpecialTokens: false }));
  const opening = probe.ids.subarray(0, before - prefixes);
  const closing = probe.ids.subarray(probe.ids.length - (after - suffixes));
  const body = ids.subarray(opening.length, ids.length - closing.length);
  const fits =
    areSame(opening, ids.subarray(0, opening.length)) && areSame(closing, ids.subarray(ids.length - closing.length));
  return fits && body.length > 0 ? { ids, opening, body, closing } : undefined;
}

/** Each piece begins where a token does. */
export function* piecesOf(
  tokenizer: Tokenizer,
  sequence: string,
  framed: Framed,
  common: EncodeOptions,
  letters: number,
): Generator<Piece> {
  // Tokens this near the end of a piece may have been changed by the cut, and are left to the next one.
  const margin = letters / 64;
  const { opening, body } = framed;
  for (let first = 0, from = 0, size = letters; ;) {
    const { ids, offsets, notices } = tokenizer.inspect(sequence.slice(from, from + size), {
      ...common,
      addSpecialTokens: false,
    });
    const isLast = from + size >= sequence.length;
    const count = isLast ? ids.length : ids.findIndex((_, i) => at(offsets, 2 * i) >= size - margin);
    if (count < 0) {
      // One token, such as that of a run of N, reaches past the piece.
      size *= 2;
    } else if (areSame(ids.subarray(0, count), body.subarray(first, isLast ? undefined : first + count))) {
      const cut = isLast ? size : at(offsets, 2 * count);
      const before = notices
        .filter(({ start }) => start < cut)
        .map((notice) => shifted({ ...notice, end: Math.min(notice.end, cut) }, from));
      yield { first, from, offsets: offsets.subarray(0, 2 * count), notices: before };
      if (isLast) return;
      [first, from, size] = [first + count, from + cut, letters];
    } else {
      // This model reads a piece differently from the whole.
      const whole = tokenizer.inspect(sequence, common);
      const rest = whole.offsets.subarray(2 * (opening.length + first), 2 * (opening.length + body.length));
      yield { first, from: 0, offsets: rest, notices: whole.notices.filter(({ start }) => start >= from) };
      return;
    }
  }
}
