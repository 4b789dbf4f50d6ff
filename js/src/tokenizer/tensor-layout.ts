// Lays rows of ids out as the rectangles that a model takes.
import { invalidArgument } from "../base/checks.js";
import type { Tensors } from "../base/types.js";
import { type AnyTensorOptions, noPadId } from "./request.js";

export interface TensorRow {
  ids: Int32Array;
  types?: ArrayLike<number> | undefined;
  offsets?: ArrayLike<number> | undefined;
}

/** `shortest` is the least width, and `padId` is negative if there is none. */
export interface Layout extends Omit<AnyTensorOptions, "padId"> {
  shortest: number;
  padId: number;
  padsLeft: boolean;
  /** For `special_tokens_mask`: the ids that frame a row. */
  framing: ReadonlySet<number | undefined> | undefined;
}

/** Writes `count` numbers, from the `first` on, into every `step`th word of an array of zeros. */
function write(
  words: Int32Array,
  step: number,
  first: number,
  count: number,
  values: ArrayLike<number> | number,
): void {
  const [start, end] = [step * first, step * (first + count)];
  if (typeof values !== "number") for (let i = 0, to = start; to < end; to += step) words[to] = values[i++] as number;
  else if (values !== 0) for (let to = start; to < end; to += step) words[to] = values;
}

export function toTensors(rows: readonly TensorRow[], layout: Layout): Tensors<unknown> {
  const { Tensor, dtype = "int64", padToMultipleOf = 1, padId, framing } = layout;
  const longest = rows.reduce((most, { ids }) => Math.max(most, ids.length), rows.length > 0 ? layout.shortest : 0);
  const width = Math.ceil(longest / padToMultipleOf) * padToMultipleOf;
  if (padId < 0 && rows.some(({ ids }) => ids.length < width)) noPadId();

  // Only the low half of a 64-bit number is written, which spares making a BigInt. WebAssembly is little-endian.
  const step = dtype === "int64" ? 2 : 1;
  const tensor = (padding: number, valuesOf: (row: TensorRow) => ArrayLike<number> | number, depth = 1): unknown => {
    const words = new Int32Array(step * rows.length * width * depth);
    for (const [index, row] of rows.entries()) {
      const [start, size, gap] = [index * width * depth, row.ids.length * depth, (width - row.ids.length) * depth];
      write(words, step, layout.padsLeft ? start + gap : start, size, valuesOf(row));
      write(words, step, layout.padsLeft ? start : start + size, gap, padding);
    }
    const data = step === 2 ? new BigInt64Array(words.buffer) : words;
    const dims = depth > 1 ? [rows.length, width, depth] : [rows.length, width];
    return Tensor ? new Tensor(dtype as never, data as never, dims) : { type: dtype, data, dims };
  };

  const tensors: Tensors<unknown> = { input_ids: tensor(padId, ({ ids }) => ids), attention_mask: tensor(0, () => 1) };
  if (layout.tokenTypeIds) tensors.token_type_ids = tensor(0, ({ types }) => types ?? 0);
  if (framing) tensors.special_tokens_mask = tensor(1, (row) => addedTokens(row, framing));
  if (layout.offsets) tensors.offset_mapping = tensor(0, mappedOffsets, 2);
  return tensors;
}

/** 1 for each token that was added. The same id is input where it has a range, and a word's leading mark has none. */
const addedTokens = ({ ids, offsets }: TensorRow, framing: ReadonlySet<number | undefined>): Int32Array =>
  ids.map((id, token) => Number(framing.has(id) && offsets?.[2 * token] === offsets?.[2 * token + 1]));

/** A token that stands for no input has 0 and 0. */
function mappedOffsets({ ids, offsets }: TensorRow): Uint32Array {
  if (offsets?.length !== 2 * ids.length) invalidArgument("a row that has ids needs its own offsets to be given any");
  return Uint32Array.from(offsets, (offset, index) => (offset === (offsets[index ^ 1] as number) ? 0 : offset));
}
