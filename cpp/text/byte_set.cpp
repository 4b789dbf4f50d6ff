#include "text/byte_set.h"

#include <algorithm>
#include <bit>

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
  above_ = std::min<uint8_t>(above_, std::min<uint8_t>(byte, 128) - kAmongBases);
  below_ = std::min<uint8_t>(below_, kAmongBases - (byte < 128 ? byte : 255));
}

void ByteSet::addRange(uint8_t first, uint8_t last) {
  for (unsigned byte = first; byte <= last; ++byte) add(byte);
}

// A sequence mostly lies in the range of other bytes around G, which takes a third of the steps to see.
size_t ByteSet::skipFreeRange(std::string_view text, size_t from) const {
  // All members lie in the rest of the circle of bytes.
  const v128_t lowest = wasm_u8x16_splat(kAmongBases + above_);
  const v128_t width = wasm_u8x16_splat(std::clamp(256 - above_ - below_, 0, 255));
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
  from = skipFreeRange(text, from);
  for (; from + (2 * kLanes) <= text.size(); from += 2 * kLanes) {
    if (wasm_v128_any_true(wasm_v128_or(membersOf(&text[from]), membersOf(&text[from + kLanes])))) break;
  }
  for (; from + kLanes <= text.size(); from += kLanes) {
    if (const uint32_t mask = maskOf(&text[from])) return from + std::countr_zero(mask);
  }
  const size_t last = text.size() - kLanes;
  const uint32_t mask = maskOf(&text[last]) >> (from - last);
  return mask != 0 ? from + std::countr_zero(mask) : text.size();
}

size_t endOfRepeats(std::string_view text, size_t at) {
  const char byte = text[at];
  const v128_t repeated = wasm_i8x16_splat(byte);
  while (at + kLanes <= text.size() &&
         !wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(&text[at]), repeated)))
    at += kLanes;
  while (at < text.size() && text[at] == byte) ++at;
  return at;
}

}  // namespace scitok
