#pragma once

#include <string>
#include <vector>

#include "core/stage.h"
#include "core/vocabulary.h"
#include "kernels/byte_kernel.h"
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

// The id of each ASCII letter that the encoder, given it alone, reads as one token and with no notice.
[[gnu::cold]] ByteKernel idsOfLetters(const Encoder& encoder);
// For stages and a model that read each character alone: converts letters in one pass, with no copy of the
// text.
EncoderPtr withLetterTable(EncoderPtr encoder);
// One id for each byte, and none is unknown: a byte with no token is read as `substitute`. That is reported,
// as is any byte that is not a visible ASCII character. A byte of `refused` is an error.
EncoderPtr makeByteModel(const TokenMap& tokens, Id substitute, std::string_view refused);
// One id for each segment. One that is no token goes to `otherwise`, if that is given.
EncoderPtr makeWordLevel(TokenMap tokens, Id unknown, EncoderPtr otherwise = nullptr);

EncoderPtr makeWordPiece(const TokenMap& tokens, Id unknown, std::string_view prefix, size_t longestWord);

// `scores` is by id, and a token whose score is NaN is never chosen. SentencePiece adds them up in single
// precision, and so breaks ties otherwise than Hugging Face's library.
EncoderPtr makeUnigram(const TokenMap& tokens, std::vector<double> scores, Id unknown, bool byteFallback,
                       bool followsSentencePiece);

// The longest token at each position, as EsmTokenizer finds it. White space separates, and a run of other
// text is one unknown.
EncoderPtr makeLongestMatch(TokenMap tokens, Id unknown);

// A window of k characters if `windows` has it, or else one character from `singles`.
EncoderPtr makeKmerOrSingle(TokenMap windows, TokenMap singles, size_t k, Id unknown);

// What becomes of the last characters, if they are too few for a k-mer.
enum class ShortTail : uint8_t { kDropped, kUnknown, kRefused };

struct KmerOptions {
  uint32_t k;
  uint32_t step;
  ShortTail tail;
};
// One id for the k-mer at each step.
EncoderPtr makeSlidingKmers(TokenMap tokens, KmerOptions options, Id unknown);

// One id for each k capital letters, for a shorter run of them, and for each other character.
EncoderPtr makeLetterRuns(TokenMap tokens, size_t k, Id unknown);

// The items of a NatureLM formula that are tokens as they stand. Each choice includes those before it.
enum class BareItems : uint8_t { kSpaceGroups, kMarkers, kNumbers };
// One item of a formula: a bare one from the vocabulary, and any other from `prefixed`.
EncoderPtr makeFormulaItem(const Vocabulary& vocabulary, TokenMap prefixed, Id unknown, BareItems bare);

}  // namespace scitok
