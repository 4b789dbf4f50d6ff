#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/simd.h"

namespace scitok {

// A set of bytes that is searched for sixteen at a time. Bytes over 127 are all in it, or none is.
class ByteSet {
 public:
  ByteSet() = default;
  explicit ByteSet(std::string_view bytes);

  void add(uint8_t byte);
  void addRange(uint8_t first, uint8_t last);
  [[nodiscard]] bool has(uint8_t byte) const {
    return byte < 128 ? ((rows_[byte % 16] >> (byte / 16)) & 1) != 0 : nonAscii_;
  }

  // The first member at or after `from`, or the end of the text.
  [[nodiscard]] size_t find(std::string_view text, size_t from) const;

  // A bit for each of the sixteen bytes at `block` that is a member.
  [[nodiscard]] uint32_t maskOf(const char* block) const {
    return wasm_i8x16_bitmask(wasm_i8x16_eq(membersOf(block), wasm_i8x16_splat(0))) ^ 0xFFFF;
  }

 private:
  static constexpr uint8_t kAmongBases = 'G';

  // A lane is non-zero where the byte is a member.
  [[nodiscard]] v128_t membersOf(const char* block) const {
    const v128_t bits = wasm_u8x16_const(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
    const v128_t lowHalf = wasm_u8x16_splat(0x0F);
    const v128_t bytes = wasm_v128_load(block);
    const v128_t row = wasm_i8x16_swizzle(wasm_v128_load(rows_.data()), wasm_v128_and(bytes, lowHalf));
    const v128_t bit = wasm_i8x16_swizzle(bits, wasm_v128_and(wasm_u16x8_shr(bytes, 4), lowHalf));
    return wasm_v128_or(wasm_v128_and(row, bit),
                        wasm_v128_and(bytes, wasm_u8x16_splat(nonAscii_ ? 0x80 : 0)));
  }
  [[nodiscard]] size_t skipFreeRange(std::string_view text, size_t from) const;

  std::array<uint8_t, 16> rows_{};  // by a byte's low half, a bit for each high half
  bool nonAscii_ = false;
  // How far the nearest member is from kAmongBases, upwards and downwards, with 0 following 255.
  uint8_t above_ = 255;
  uint8_t below_ = 255;
};

// Where the run of the byte at `at` ends.
size_t endOfRepeats(std::string_view text, size_t at);

}  // namespace scitok
