#pragma once

#include <functional>
#include <memory>

#include "core/string_list.h"
#include "text/pattern.h"

// The decoders of tokenizer.json. Each rewrites a list of token texts into another.
namespace scitok {

// `space` is what to put between words: a space in prose, nothing in a sequence.
using DecodeStep = std::function<void(const StringList& tokens, std::string_view space, StringList& out)>;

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

}  // namespace scitok
