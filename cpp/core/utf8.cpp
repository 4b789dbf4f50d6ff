#include "core/utf8.h"

#include "core/simd.h"

namespace scitok::utf8 {
namespace {

// How many bytes from `at` on are a beginning of some valid multi-byte sequence (Unicode, table 3-7).
size_t validPrefix(std::string_view bytes, size_t at) {
  const uint8_t lead = byteAt(bytes, at);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  uint8_t lowest = 0x80;
  uint8_t highest = 0xBF;
  if (lead == 0xE0) lowest = 0xA0;
  if (lead == 0xED) highest = 0x9F;
  if (lead == 0xF0) lowest = 0x90;
  if (lead == 0xF4) highest = 0x8F;
  size_t size = 1;
  for (; size < sizeAt(bytes, at) && at + size < bytes.size(); ++size, lowest = 0x80, highest = 0xBF) {
    if (byteAt(bytes, at + size) < lowest || byteAt(bytes, at + size) > highest) break;
  }
  return size;
}

}  // namespace

size_t length(std::string_view text) {
  size_t count = 0;
  for (const char byte : text) count += isContinuation(byte) ? 0 : 1;
  return count;
}

void append(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  int trailing = 1;
  if (code >= 0x800) trailing = code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
  while (trailing-- > 0) text += static_cast<char>(0x80 | ((code >> (6 * trailing)) & 0x3F));
}

size_t findNonAscii(std::string_view bytes, size_t from) {
  for (; from + (4 * kLanes) <= bytes.size(); from += 4 * kLanes) {
    const auto load = [&](size_t i) { return wasm_v128_load(&bytes[from + (i * kLanes)]); };
    if (wasm_i8x16_bitmask(wasm_v128_or(wasm_v128_or(load(0), load(1)), wasm_v128_or(load(2), load(3)))) != 0)
      break;
  }
  while (from + kLanes <= bytes.size() && wasm_i8x16_bitmask(wasm_v128_load(&bytes[from])) == 0)
    from += kLanes;
  while (from < bytes.size() && byteAt(bytes, from) < 0x80) ++from;
  return from;
}

Span findInvalid(std::string_view bytes, size_t from) {
  while ((from = findNonAscii(bytes, from)) < bytes.size()) {
    const size_t valid = validPrefix(bytes, from);
    if (valid < sizeAt(bytes, from)) return spanOf(from, from + (valid > 0 ? valid : 1));
    from += valid;
  }
  return {};
}

std::string repair(std::string_view bytes) {
  std::string text;
  size_t done = 0;
  for (Span invalid; !(invalid = findInvalid(bytes, done)).empty(); done = invalid.end) {
    text.append(slice(bytes, done, invalid.start)).append(kReplacement);
  }
  return text.append(bytes.substr(done));
}

}  // namespace scitok::utf8
