#pragma once

#include "core/simd.h"
#include "core/types.h"

// Steps that the kernels share.
namespace scitok {

// Looks bytes up in the row of a table that begins at index `first`, a multiple of 16. Others give 0.
inline v128_t lookUp(v128_t bytes, v128_t row, uint8_t first) {
  return wasm_i8x16_swizzle(row, wasm_v128_xor(bytes, wasm_u8x16_splat(first)));
}

// Writes sixteen ids: each byte plus `base`.
inline void storeWide(v128_t bytes, v128_t base, Id* out) {
  const v128_t low = wasm_u16x8_extend_low_u8x16(bytes);
  const v128_t high = wasm_u16x8_extend_high_u8x16(bytes);
  wasm_v128_store(out, wasm_i32x4_add(wasm_u32x4_extend_low_u16x8(low), base));
  wasm_v128_store(out + 4, wasm_i32x4_add(wasm_u32x4_extend_high_u16x8(low), base));
  wasm_v128_store(out + 8, wasm_i32x4_add(wasm_u32x4_extend_low_u16x8(high), base));
  wasm_v128_store(out + 12, wasm_i32x4_add(wasm_u32x4_extend_high_u16x8(high), base));
}

}  // namespace scitok
