#pragma once

#include <string>
#include <string_view>

#include "core/types.h"

// Unless they say otherwise, these functions require valid UTF-8.
namespace scitok::utf8 {

inline constexpr std::string_view kReplacement = "\xEF\xBF\xBD";
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Char {
  char32_t code;
  uint32_t size;
};

inline bool isContinuation(uint8_t byte) { return (byte & 0xC0) == 0x80; }

inline uint32_t sizeAt(std::string_view text, size_t at) {
  const uint8_t lead = byteAt(text, at);
  if (lead < 0x80) return 1;
  if (lead < 0xE0) return 2;
  return lead < 0xF0 ? 3 : 4;
}

inline Char charAt(std::string_view text, size_t at) {
  const uint8_t lead = byteAt(text, at);
  if (lead < 0x80) return {lead, 1};
  const uint32_t size = sizeAt(text, at);
  char32_t code = lead & (0x7F >> size);
  for (uint32_t i = 1; i < size; ++i) code = (code << 6) | (byteAt(text, at + i) & 0x3F);
  return {code, size};
}

// The start of the character that holds the byte at `at`.
inline size_t startOf(std::string_view text, size_t at) {
  while (at > 0 && isContinuation(byteAt(text, at))) --at;
  return at;
}

inline Char charBefore(std::string_view text, size_t end) { return charAt(text, startOf(text, end - 1)); }

// The position `count` characters after `at`, or the end of the text.
inline size_t advance(std::string_view text, size_t at, size_t count) {
  for (; count > 0 && at < text.size(); --count) at += sizeAt(text, at);
  return at;
}

size_t length(std::string_view text);
void append(std::string& text, char32_t code);

// These take any bytes.

// The first byte over 127 at or after `from`, or the end of the text.
size_t findNonAscii(std::string_view bytes, size_t from = 0);
// The first stretch at or after `from` that a decoder replaces with one U+FFFD; empty if there is none.
Span findInvalid(std::string_view bytes, size_t from = 0);
inline bool isValid(std::string_view bytes) { return findInvalid(bytes).empty(); }
std::string repair(std::string_view bytes);

}  // namespace scitok::utf8
