#pragma once

#include "loaders/tokenizer_config.h"

namespace scitok {

inline constexpr RoleTokens kEsmTokens{
    .eos = "<eos>", .unk = "<unk>", .pad = "<pad>", .cls = "<cls>", .mask = "<mask>"};

// Gives a tokenizer that has only its base vocabulary the rules of EsmTokenizer.
void applyEsmRules(const TokenizerConfig& settings, Tokenizer& tokenizer);

}  // namespace scitok
