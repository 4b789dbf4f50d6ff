#pragma once

#include <memory>
#include <string_view>

#include "core/buffer.h"
#include "core/types.h"

namespace scitok {

// Whether text lies between the matches. A pattern that knows spares its caller a look.
enum class Gaps : uint8_t { kNone, kPossible };

class Pattern {
 public:
  virtual ~Pattern() = default;
  // Appends the matches in order. They do not overlap, and may be empty.
  virtual Gaps findAll(std::string_view text, Buffer<Span>& matches) const = 0;
  // Whether each match, searched again alone, is one match.
  [[nodiscard]] virtual bool ignoresContext() const { return false; }
};
using PatternPtr = std::unique_ptr<const Pattern>;

}  // namespace scitok
