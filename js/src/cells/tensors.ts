import { allocating } from "../base/errors.js";
import type { CellTensorOptions, CellTokenizer, EncodedCell, PlainCellTensor } from "./types.js";

/** Pads on the right to the longest row. */
export function toTensors<T>(
  rows: readonly EncodedCell[],
  { specialIds, padValue }: CellTokenizer,
  Tensor: CellTensorOptions<T>["Tensor"],
): { input_ids: T; attention_mask: T; values?: T } {
  const width = rows.reduce((longest, { ids }) => Math.max(longest, ids.length), 0);
  const size = rows.length * width;
  const inputIds = allocating(() => new BigInt64Array(size).fill(BigInt(specialIds.pad ?? 0)));
  const mask = allocating(() => new BigInt64Array(size));
  const values = padValue === undefined ? undefined : allocating(() => new Float32Array(size).fill(padValue));
  for (const [row, cell] of rows.entries()) {
    const start = row * width;
    cell.ids.forEach((id, i) => (inputIds[start + i] = BigInt(id)));
    mask.fill(1n, start, start + cell.ids.length);
    values?.set(cell.values ?? [], start);
  }

  const tensor = (type: PlainCellTensor["type"], data: PlainCellTensor["data"]): T => {
    const dims = [rows.length, width];
    return Tensor ? new Tensor(type as never, data as never, dims) : ({ type, data, dims } as T);
  };
  return {
    input_ids: tensor("int64", inputIds),
    attention_mask: tensor("int64", mask),
    ...(values && { values: tensor("float32", values) }),
  };
}
