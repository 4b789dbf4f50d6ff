import { at, RowField } from "../engine/protocol.js";
import type { Encoded } from "../engine/results.js";
import type { PlainTensor, TensorClass, Tensors } from "../base/types.js";

/** Widens rows of equal length to 64 bits. */
export function toTensors<T>(
  { ids, rows, types, offsets }: Encoded,
  padsLeft: boolean,
  Tensor: TensorClass<T> | undefined,
): Tensors<T | PlainTensor> {
  const count = rows.length / RowField.size;
  const width = count > 0 ? ids.length / count : 0;

  // `fill` writes only the low half of each number, which spares making a BigInt for it. WebAssembly is little-endian.
  const tensor = (fill: (halves: Int32Array) => void, ...depth: number[]): T | PlainTensor => {
    const data = new BigInt64Array(ids.length * (depth[0] ?? 1));
    fill(new Int32Array(data.buffer));
    const dims = [count, width, ...depth];
    return Tensor ? new Tensor("int64", data, dims) : { type: "int64", data, dims: dims as PlainTensor["dims"] };
  };
  const widened = (values: ArrayLike<number>): T | PlainTensor =>
    tensor((halves) => {
      for (let index = 0; index < values.length; index++) halves[2 * index] = values[index] as number;
    });

  const tensors: Tensors<T | PlainTensor> = {
    input_ids: widened(ids),
    attention_mask: tensor((halves) => {
      for (let row = 0; row < count; row++) {
        const length = at(rows, RowField.size * row + RowField.length);
        const first = row * width + (padsLeft ? width - length : 0);
        for (let index = first; index < first + length; index++) halves[2 * index] = 1;
      }
    }),
  };
  if (types) tensors.token_type_ids = widened(types);
  if (offsets) {
    tensors.offset_mapping = tensor((halves) => {
      for (let index = 0; index < offsets.length; index += 2) {
        if (offsets[index] === offsets[index + 1]) continue;
        halves[2 * index] = at(offsets, index);
        halves[2 * index + 2] = at(offsets, index + 1);
      }
    }, 2);
  }
  return tensors;
}
