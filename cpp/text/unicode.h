#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/types.h"

namespace scitok::unicode {

enum Property : uint16_t {
  kLetter = 1 << 0,
  kNumber = 1 << 1,
  kSpace = 1 << 2,
  kWord = 1 << 3,
  kPunctuation = 1 << 4,  // with the ASCII symbols, as BERT has it
  kMark = 1 << 5,
  kNonspacingMark = 1 << 6,
  kControl = 1 << 7,  // with format and private-use characters
  kChangesUpper = 1 << 8,
  kChangesLower = 1 << 9,
};

inline constexpr std::array<uint16_t, 128> kAsciiProperties = [] {
  std::array<uint16_t, 128> table{};
  for (size_t c = 0; c < table.size(); ++c) table[c] = c < ' ' || c == 127 ? kControl : kPunctuation;
  for (size_t c = '\t'; c <= '\r'; ++c) table[c] |= kSpace;
  for (size_t c = '0'; c <= '9'; ++c) table[c] = kNumber | kWord;
  for (size_t c = 'A'; c <= 'Z'; ++c) table[c] = kLetter | kWord | kChangesLower;
  for (size_t c = 'a'; c <= 'z'; ++c) table[c] = kLetter | kWord | kChangesUpper;
  table[' '] = kSpace;
  table['_'] |= kWord;
  return table;
}();

// Asks the host, once for each character.
uint16_t lookUp(char32_t code);

inline uint16_t propertiesOf(char32_t code) { return code < 128 ? kAsciiProperties[code] : lookUp(code); }
// Whether the character has any of these properties.
inline bool is(char32_t code, unsigned properties) { return (propertiesOf(code) & properties) != 0; }

using Predicate = bool (*)(char32_t);

inline bool isSpace(char32_t code) { return is(code, kSpace); }
inline bool isPunctuation(char32_t code) { return is(code, kPunctuation); }
// Python's `strip` and `split` also count the four ASCII separators.
inline bool isPythonSpace(char32_t code) { return isSpace(code) || (code >= 0x1C && code <= 0x1F); }

// The end of the run of matching characters that starts at `from`.
size_t skip(std::string_view text, size_t from, Predicate matches);
// The start of the run of matching characters that ends at `end`.
size_t skipBack(std::string_view text, size_t end, Predicate matches);
// What is left between the matching characters at both ends.
Span trim(std::string_view text, Predicate matches);

}  // namespace scitok::unicode
