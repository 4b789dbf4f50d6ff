#include "text/byte_set.h"

#include <algorithm>
#include <bit>

#include "core/simd.h"
#include "core/types.h"

namespace scitok {

ByteSet::ByteSet(std::string_view bytes) {
  for (const char byte : bytes) add(byte);
}

void ByteSet::add(uint8_t byte) {
  if (byte < 128) {
    rows_[byte % 16] |= 1 << (byte / 16);
  } else {
    nonAscii_ = true;
  }
  lowest_ = std::min<uint8_t>(lowest_, byte < 128 ? byte : 128);
  highest_ = std::max<uint8_t>(highest_, byte < 128 ? byte : 255);
}

void ByteSet::addRange(uint8_t first, uint8_t last) {
  for (unsigned byte = first; byte <= last; ++byte) add(byte);
}

// A sequence mostly has no byte in the whole range of the set, which takes a third of the steps to see.
size_t ByteSet::skipOutsideRange(std::string_view text, size_t from) const {
  const v128_t lowest = wasm_u8x16_splat(lowest_);
  const v128_t width = wasm_u8x16_splat(highest_ - lowest_);
  for (; from + (4 * kLanes) <= text.size(); from += 4 * kLanes) {
    const auto distance = [&](size_t i) {
      return wasm_i8x16_sub(wasm_v128_load(&text[from + (i * kLanes)]), lowest);
    };
    const v128_t nearest =
        wasm_u8x16_min(wasm_u8x16_min(distance(0), distance(1)), wasm_u8x16_min(distance(2), distance(3)));
    if (wasm_v128_any_true(wasm_u8x16_le(nearest, width))) break;
  }
  return from;
}

size_t ByteSet::find(std::string_view text, size_t from) const {
  if (text.size() < kLanes) {
    while (from < text.size() && !has(byteAt(text, from))) ++from;
    return from;
  }
  if (from < text.size() && has(byteAt(text, from))) return from;
  from = skipOutsideRange(text, from);
  const v128_t rows = wasm_v128_load(rows_.data());
  const v128_t bits = wasm_u8x16_const(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
  const v128_t lowHalf = wasm_u8x16_splat(0x0F);
  const v128_t topBit = wasm_u8x16_splat(nonAscii_ ? 0x80 : 0);
  // A lane is non-zero where the byte is a member.
  const auto members = [&](size_t at) {
    const v128_t bytes = wasm_v128_load(&text[at]);
    const v128_t row = wasm_i8x16_swizzle(rows, wasm_v128_and(bytes, lowHalf));
    const v128_t bit = wasm_i8x16_swizzle(bits, wasm_v128_and(wasm_u16x8_shr(bytes, 4), lowHalf));
    return wasm_v128_or(wasm_v128_and(row, bit), wasm_v128_and(bytes, topBit));
  };
  const auto maskAt = [&](size_t at) -> uint32_t {
    return wasm_i8x16_bitmask(wasm_i8x16_eq(members(at), wasm_i8x16_splat(0))) ^ 0xFFFF;
  };

  for (; from + (2 * kLanes) <= text.size(); from += 2 * kLanes) {
    if (wasm_v128_any_true(wasm_v128_or(members(from), members(from + kLanes)))) break;
  }
  for (; from + kLanes <= text.size(); from += kLanes) {
    if (const uint32_t mask = maskAt(from)) return from + std::countr_zero(mask);
  }
  const size_t last = text.size() - kLanes;
  const uint32_t mask = maskAt(last) >> (from - last);
  return mask != 0 ? from + std::countr_zero(mask) : text.size();
}

}  // namespace scitok
