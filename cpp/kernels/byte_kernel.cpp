#include "kernels/byte_kernel.h"

#include <bit>

#include "core/simd.h"

namespace scitok {

void ByteKernel::set(uint8_t byte, Id id) {
  ids_[byte] = id;
  if (byte < kFirstLetter) return;
  if (base_ == kNoId) base_ = id < 255 ? 0 : id - 127;
  letters_[byte - kFirstLetter] = id >= base_ && id - base_ < 255 ? id - base_ + 1 : 0;
}

size_t ByteKernel::run(std::string_view text, Id* out) const {
  const v128_t row0 = wasm_v128_load(letters_.data());
  const v128_t row1 = wasm_v128_load(&letters_[16]);
  const v128_t row2 = wasm_v128_load(&letters_[32]);
  const v128_t row3 = wasm_v128_load(&letters_[48]);
  const v128_t base = wasm_i32x4_splat(base_ - 1);

  // A swizzle gives 0 for an index outside its row.
  const auto lookUp = [](v128_t bytes, v128_t row, uint8_t first) {
    return wasm_i8x16_swizzle(row, wasm_v128_xor(bytes, wasm_u8x16_splat(first)));
  };
  const auto capitalsAt = [&](size_t at) {
    const v128_t bytes = wasm_v128_load(&text[at]);
    return wasm_v128_or(lookUp(bytes, row0, 0x40), lookUp(bytes, row1, 0x50));
  };
  const auto store = [&](size_t at, v128_t narrow) {
    const v128_t low = wasm_u16x8_extend_low_u8x16(narrow);
    const v128_t high = wasm_u16x8_extend_high_u8x16(narrow);
    wasm_v128_store(out + at, wasm_i32x4_add(wasm_u32x4_extend_low_u16x8(low), base));
    wasm_v128_store(out + at + 4, wasm_i32x4_add(wasm_u32x4_extend_high_u16x8(low), base));
    wasm_v128_store(out + at + 8, wasm_i32x4_add(wasm_u32x4_extend_low_u16x8(high), base));
    wasm_v128_store(out + at + 12, wasm_i32x4_add(wasm_u32x4_extend_high_u16x8(high), base));
  };
  // These write 32 ids if all are of capitals, and sixteen if all are of letters.
  const auto convertCapitals = [&](size_t at) {
    const v128_t first = capitalsAt(at);
    const v128_t second = capitalsAt(at + kLanes);
    if (!wasm_i8x16_all_true(wasm_u8x16_min(first, second))) return false;
    store(at, first);
    store(at + kLanes, second);
    return true;
  };
  const auto convert = [&](size_t at) {
    const v128_t bytes = wasm_v128_load(&text[at]);
    const v128_t narrow =
        wasm_v128_or(capitalsAt(at), wasm_v128_or(lookUp(bytes, row2, 0x60), lookUp(bytes, row3, 0x70)));
    if (!wasm_i8x16_all_true(narrow)) return false;
    store(at, narrow);
    return true;
  };

  const size_t size = text.size();
  size_t at = 0;
  // An opening token leaves `out` unaligned, and a store across two cache lines costs double.
  if (size >= 2 * kLanes && convert(0)) at = kLanes - (std::bit_cast<uintptr_t>(out) / sizeof(Id) % kLanes);
  while (at < size) {
    while (at + (2 * kLanes) <= size && convertCapitals(at)) at += 2 * kLanes;
    while (at + kLanes <= size && convert(at)) at += kLanes;
    // The last vector overlaps the one before it, which is cheaper than a loop of unforeseeable length.
    if (at >= kLanes && at + kLanes > size && convert(size - kLanes)) break;
    for (const size_t end = std::min(size, at + kLanes); at < end; ++at) {
      const Id id = ids_[byteAt(text, at)];
      if (id == kNoId) return at;
      out[at] = id;
    }
  }
  return size;
}

}  // namespace scitok
