#pragma once

#include <functional>
#include <memory>

#include "core/string_list.h"
#include "text/pattern.h"

// The decoders of tokenizer.json. Each rewrites a list of token texts into another, a batch at a time.
namespace scitok {

struct TokenBatch {
  StringList tokens;
  // What to put between words: a space in prose, nothing in a sequence.
  std::string_view space;
  // An earlier step has fused the tokens, so these and those of the other batches are parts of one.
  bool areParts = false;
  bool isLast = false;
};

struct DecodeStep {
  // Adds the tokens that no later batch can change. What it holds back is its state, so a text needs a copy.
  std::function<void(const TokenBatch& in, StringList& out)> run;
  // Whether all that it gives is one token.
  bool fuses = false;
  // Whether it can take a fused token in parts.
  bool takesParts = false;
};

// What a tokenizer without a decoder does.
DecodeStep spaceWords();
DecodeStep decodeWordPiece(std::string prefix, bool cleansUp);
DecodeStep decodeWordSuffix(std::string suffix);
DecodeStep decodeMetaspace(std::string replacement, bool prepended);
DecodeStep decodeCtc(std::string pad, std::string wordDelimiter, bool cleansUp);
DecodeStep decodeByteLevel();
DecodeStep decodeByteFallback();
DecodeStep replaceInTokens(PatternPtr pattern, std::string content);
DecodeStep stripTokens(std::string content, size_t fromStart, size_t fromEnd);
DecodeStep fuseTokens();
// Holds the parts of a fused token back, and gives it whole with the last batch.
DecodeStep gatherParts();

}  // namespace scitok
