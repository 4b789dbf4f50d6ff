#pragma once

#include <algorithm>
#include <vector>

#include "formats/json.h"

namespace scitok {

// The caller's load options. Which ones a folder takes depends on its class, so each loader reads its own,
// and one that nobody read is an error.
class Options {
 public:
  explicit Options(const Json& values) : values_(values) {}

  Json operator[](std::string_view name) {
    read_.push_back(name);
    return values_[name];
  }

  // The option if it is given, or else what a file says.
  Json over(std::string_view name, const Json& saved) {
    const Json given = (*this)[name];
    return given ? given : saved;
  }

  void rejectUnread() const {
    for (const std::string_view name : values_.keys()) {
      if (std::ranges::count(read_, name) == 0) values_[name].reject({"is not an option of this tokenizer"});
    }
  }

  // Whether a class that has both runs as its Rust twin, and not as its Python one.
  bool usesFast = true;
  // Whether the files are taken to the letter, as Python takes them.
  bool isVerbatim = false;

 private:
  Json values_;
  std::vector<std::string_view> read_;
};

}  // namespace scitok
