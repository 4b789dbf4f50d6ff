#pragma once

#include <memory>
#include <string_view>

#include "core/buffer.h"
#include "core/types.h"

namespace scitok {

class Pattern {
 public:
  virtual ~Pattern() = default;
  // Appends the matches in order. They do not overlap, and may be empty.
  virtual void findAll(std::string_view text, Buffer<Span>& matches) const = 0;
  // Whether the matches always cover the whole text.
  [[nodiscard]] virtual bool leavesNoGap() const { return false; }
  // Whether each match, searched again alone, is one match.
  [[nodiscard]] virtual bool ignoresContext() const { return false; }
};
using PatternPtr = std::unique_ptr<const Pattern>;

}  // namespace scitok
