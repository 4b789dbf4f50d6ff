#pragma once

#include <string>
#include <vector>

#include "core/stage.h"
#include "core/vocabulary.h"
#include "text/unicode.h"

// A model ends a pipeline: it turns each segment into ids. A model that takes its tokens by reference must
// not outlive them. `unknown` may be kNoId, and text that would need it is then an error.
namespace scitok {

void pushUnknown(TokenSink& sink, Id unknown, Span span);

inline void pushOrUnknown(TokenSink& sink, Id id, Id unknown, Span span) {
  if (id == kNoId) return pushUnknown(sink, unknown, span);
  sink.push(id, span);
}

// One id for each character, but for those that are skipped.
EncoderPtr makeCharacterModel(TokenMap tokens, Id unknown, unicode::Predicate isSkipped = nullptr);

// One id for each segment.
EncoderPtr makeWordLevel(TokenMap tokens, Id unknown);

EncoderPtr makeWordPiece(const TokenMap& tokens, Id unknown, std::string_view prefix, size_t longestWord);

// `scores` is by id.
EncoderPtr makeUnigram(const TokenMap& tokens, std::vector<double> scores, Id unknown, bool byteFallback);

// The longest token at each position, as EsmTokenizer finds it. White space separates, and a run of other
// text is one unknown.
EncoderPtr makeLongestMatch(TokenMap tokens, Id unknown);

// A window of k characters if `windows` has it, or else one character from `singles`.
EncoderPtr makeKmerOrSingle(TokenMap windows, TokenMap singles, size_t k, Id unknown);

struct Windows {
  size_t k;
  size_t stride;
  bool keepsShortTail;
};
// One id for the window at each step.
EncoderPtr makeSlidingKmers(TokenMap tokens, Windows windows, Id unknown);

// One item of a NatureLM formula: "<i>" is put before it, unless `isBare` says otherwise.
EncoderPtr makeFormulaItem(const Vocabulary& vocabulary, Id unknown, bool (*isBare)(std::string_view));

}  // namespace scitok
