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
};
using PatternPtr = std::unique_ptr<const Pattern>;

}  // namespace scitok
