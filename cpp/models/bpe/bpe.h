#pragma once

#include <string>
#include <vector>

#include "core/stage.h"
#include "core/token_map.h"
#include "models/bpe/merge_table.h"

namespace scitok {

struct BpeOptions {
  // In order of rank.
  std::vector<Merge> merges;
  // A character that is not in the vocabulary is left out, as in a tokenizer.json without an unknown token.
  bool dropsUnknown = false;
  Id unknown = kNoId;
  bool fusesUnknown = false;
  bool byteFallback = false;
  // A word that is a token is not merged.
  bool ignoresMerges = false;
  // The tokens are spelled in GPT-2's alphabet, and the text comes as plain bytes. That spares the text a
  // rewriting, and is not for a model with a prefix, a suffix or byte fallback.
  bool byteLevel = false;
  std::string prefix;  // of a token that continues a word
  std::string suffix;  // of a token that ends one
};

// The model must not outlive the tokens.
EncoderPtr makeBpe(const TokenMap& tokens, BpeOptions options);

}  // namespace scitok
