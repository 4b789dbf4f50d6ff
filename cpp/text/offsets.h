#pragma once

#include <string_view>

#include "core/types.h"

namespace scitok {

// Turns byte offsets in valid UTF-8 into the UTF-16 offsets that index a JavaScript string. It is a cursor,
// so offsets that come nearly in order cost one pass in all.
class Utf16Offsets {
 public:
  explicit Utf16Offsets(std::string_view text) : text_(text) {}

  // An offset inside a character moves to its end.
  uint32_t at(size_t byte);
  // Widens a span that holds part of a character, as byte-level tokens can, to the whole of it.
  Span of(Span bytes);

 private:
  std::string_view text_;
  size_t byte_ = 0;
  uint32_t unit_ = 0;
};

}  // namespace scitok
