#pragma once

#include <string_view>

#include "core/buffer.h"

namespace scitok {

// A list of strings in one block, which is also what they give when joined.
class StringList {
 public:
  void add(std::string_view text) {
    // For so few bytes a loop is quicker than the engine's own copy.
    for (const char byte : text) joined_.push(byte);
    ends_.push(joined_.size());
  }

  [[nodiscard]] size_t size() const { return ends_.size(); }
  std::string_view operator[](size_t index) const {
    const size_t start = index > 0 ? ends_[index - 1] : 0;
    return joined().substr(start, ends_[index] - start);
  }
  [[nodiscard]] std::string_view joined() const { return textOf(joined_); }

 private:
  Buffer<char> joined_;
  Buffer<size_t> ends_;
};

}  // namespace scitok
