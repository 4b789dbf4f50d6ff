import type { Encoded } from "../engine/handle.js";
import { at, RowField } from "../engine/protocol.js";
import type { PlainTensor, TensorClass, Tensors } from "../types.js";

export interface TensorLayout {
  padsLeft: boolean;
  /** Undefined if the model takes no token types. */
  types: { opening: Int32Array; body: number; closing: Int32Array } | undefined;
}

/** Widens rows of equal length to 64 bits. */
export function toTensors<T>(
  { ids, rows }: Encoded,
  { padsLeft, types }: TensorLayout,
  Tensor: TensorClass<T> | undefined,
): Tensors<T | PlainTensor> {
  const count = rows.length / RowField.size;
  const width = count > 0 ? ids.length / count : 0;

  // Writes only the low half of each number, which spares making a BigInt for it. WebAssembly is little-endian.
  const tensor = (
    valueAt: (index: number, column: number, length: number) => number,
    skipsPadding: boolean,
  ): T | PlainTensor => {
    const data = new BigInt64Array(ids.length);
    const halves = new Int32Array(data.buffer);
    for (let row = 0; row < count; row++) {
      const length = skipsPadding ? at(rows, RowField.size * row + RowField.length) : width;
      const first = row * width + (padsLeft ? width - length : 0);
      for (let column = 0; column < length; column++)
        halves[2 * (first + column)] = valueAt(first + column, column, length);
    }
    return Tensor ? new Tensor("int64", data, [count, width]) : { type: "int64", data, dims: [count, width] };
  };

  const tensors: Tensors<T | PlainTensor> = {
    input_ids: tensor((index) => at(ids, index), false),
    attention_mask: tensor(() => 1, true),
  };
  if (types) {
    const { opening, body, closing } = types;
    tensors.token_type_ids = tensor((_, column, length) => {
      const pastBody = column - (length - closing.length);
      return column < opening.length ? at(opening, column) : pastBody >= 0 ? at(closing, pastBody) : body;
    }, true);
  }
  return tensors;
}
