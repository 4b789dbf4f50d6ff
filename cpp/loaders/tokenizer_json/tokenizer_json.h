#pragma once

#include "loaders/components.h"

namespace scitok {

inline constexpr std::string_view kTokenizerFile = "tokenizer.json";

// What a Python class sets whatever the file says. As there, each reaches only a component that stands alone,
// and not one inside a Sequence.
struct Overrides {
  std::optional<bool> addsPrefixSpace;
  std::optional<BertFlags> bert;
};

Blueprint readTokenizerJson(const Files& files, const Overrides& overrides);

}  // namespace scitok
