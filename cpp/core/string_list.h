#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scitok {

// A list of strings in one block, which is also what they give when joined.
class StringList {
 public:
  void add(std::string_view text) {
    joined_ += text;
    ends_.push_back(joined_.size());
  }

  [[nodiscard]] size_t size() const { return ends_.size(); }
  std::string_view operator[](size_t index) const {
    const size_t start = index > 0 ? ends_[index - 1] : 0;
    return std::string_view(joined_).substr(start, ends_[index] - start);
  }
  [[nodiscard]] const std::string& joined() const { return joined_; }

 private:
  std::string joined_;
  std::vector<size_t> ends_;
};

}  // namespace scitok
