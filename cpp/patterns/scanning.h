#pragma once

#include <bit>

#include "core/simd.h"
#include "core/utf8.h"
#include "text/unicode.h"

// Steps that the scanners for prose share.
namespace scitok::scanning {

inline constexpr unsigned kProseClasses = unicode::kLetter | unicode::kNumber | unicode::kSpace;

// Which of `classes` the character at `at` has.
inline unsigned classAt(std::string_view text, size_t at, unsigned classes = kProseClasses) {
  return unicode::propertiesOf(utf8::charAt(text, at).code) & classes;
}

// The end of the run from `at` on whose characters have, of `classes`, exactly `wanted`.
inline size_t endOfRun(std::string_view text, size_t at, unsigned wanted, unsigned classes = kProseClasses) {
  while (at < text.size() && classAt(text, at, classes) == wanted) at += utf8::sizeAt(text, at);
  return at;
}

// As `endOfRun` of letters, but it takes those of ASCII sixteen at a time.
inline size_t endOfLetters(std::string_view text, size_t at) {
  for (size_t count = kLanes; count == kLanes && at + kLanes <= text.size(); at += count) {
    const v128_t small = wasm_v128_or(wasm_v128_load(&text[at]), wasm_u8x16_splat('a' - 'A'));
    const v128_t isLetter = wasm_u8x16_lt(wasm_i8x16_sub(small, wasm_u8x16_splat('a')), wasm_u8x16_splat(26));
    count = std::countr_one<uint32_t>(wasm_i8x16_bitmask(isLetter));
  }
  return endOfRun(text, at, unicode::kLetter);
}

// The end of 's, 't, 're, 've, 'm, 'll or 'd at `at`; `at` itself if there is none.
inline size_t endOfContraction(std::string_view text, size_t at, bool anyCase) {
  if (text[at] != '\'') return at;
  const auto letter = [&](size_t i) {
    return at + i < text.size() ? byteAt(text, at + i) | (anyCase ? 0x20 : 0) : 0;
  };
  const int first = letter(1);
  if (first == 's' || first == 't' || first == 'm' || first == 'd') return at + 2;
  if (((first == 'r' || first == 'v') && letter(2) == 'e') || (first == 'l' && letter(2) == 'l'))
    return at + 3;
  constexpr std::string_view kLongS = "\xC5\xBF";  // folds to s
  return anyCase && text.substr(at + 1).starts_with(kLongS) ? at + 3 : at;
}

// `\s+(?!\S)|\s+` over the white space from `start` to `end`: its last character goes to the next word.
inline size_t endOfSpaces(std::string_view text, size_t start, size_t end) {
  const size_t last = utf8::startOf(text, end - 1);
  return end < text.size() && last > start ? last : end;
}

}  // namespace scitok::scanning
