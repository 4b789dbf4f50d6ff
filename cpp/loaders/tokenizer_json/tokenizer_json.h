#pragma once

#include "loaders/components.h"
#include "loaders/tokenizer_config.h"

namespace scitok {

inline constexpr std::string_view kTokenizerFile = "tokenizer.json";

// What a Python class sets whatever the file says. As there, each reaches only a component that stands alone,
// and not one inside a Sequence.
struct Overrides {
  std::optional<bool> addsPrefixSpace;
  std::optional<BertFlags> bert;
};

// Gives the config the file's pad token, if it names none.
void readTokenizerJson(const Files& files, const Overrides& overrides, TokenizerConfig& config, Spec& spec);

}  // namespace scitok
