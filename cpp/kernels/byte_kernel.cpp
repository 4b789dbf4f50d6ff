#include "kernels/byte_kernel.h"

#include <bit>

#include "kernels/lanes.h"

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

  const auto capitalsAt = [&](size_t at) {
    const v128_t bytes = wasm_v128_load(&text[at]);
    return wasm_v128_or(lookUp(bytes, row0, 0x40), lookUp(bytes, row1, 0x50));
  };
  // These write 32 ids if all are of capitals, and sixteen if all are of letters.
  const auto convertCapitals = [&](size_t at) {
    const v128_t first = capitalsAt(at);
    const v128_t second = capitalsAt(at + kLanes);
    if (!wasm_i8x16_all_true(wasm_u8x16_min(first, second))) return false;
    storeWide(first, base, out + at);
    storeWide(second, base, out + at + kLanes);
    return true;
  };
  const auto convert = [&](size_t at) {
    const v128_t bytes = wasm_v128_load(&text[at]);
    const v128_t narrow =
        wasm_v128_or(capitalsAt(at), wasm_v128_or(lookUp(bytes, row2, 0x60), lookUp(bytes, row3, 0x70)));
    if (!wasm_i8x16_all_true(narrow)) return false;
    storeWide(narrow, base, out + at);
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

bool ByteKernel::runNarrow(std::string_view text, uint8_t* out) const {
  if (base_ != 0) return false;
  if (text.size() < kLanes) {
    for (const uint8_t byte : text) {
      const uint8_t place = byte - kFirstLetter;
      if (place >= letters_.size() || letters_[place] == 0) return false;
      *out++ = letters_[place] - 1;
    }
    return true;
  }
  const v128_t row0 = wasm_v128_load(letters_.data());
  const v128_t row1 = wasm_v128_load(&letters_[16]);
  const v128_t row2 = wasm_v128_load(&letters_[32]);
  const v128_t row3 = wasm_v128_load(&letters_[48]);
  for (size_t next = 0; next < text.size(); next += kLanes) {
    const size_t at = std::min(next, text.size() - kLanes);
    const v128_t bytes = wasm_v128_load(&text[at]);
    const v128_t found = wasm_v128_or(wasm_v128_or(lookUp(bytes, row0, 0x40), lookUp(bytes, row1, 0x50)),
                                      wasm_v128_or(lookUp(bytes, row2, 0x60), lookUp(bytes, row3, 0x70)));
    if (!wasm_i8x16_all_true(found)) return false;
    wasm_v128_store(out + at, wasm_i8x16_sub(found, wasm_i8x16_splat(1)));
  }
  return true;
}

}  // namespace scitok
