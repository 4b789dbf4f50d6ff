#pragma once

#include "pipeline/request.h"
#include "pipeline/tokenizer.h"

// From one input to its tokens, without the special ones around them.
namespace scitok {

// Where the results for one input lie in a sink.
struct Sequence {
  Span tokens;        // as indices of `ids`
  Span notices;       // as indices of `notices`
  uint32_t size = 0;  // of the input, in the units of its positions
};

template <typename Value>
std::span<const Value> valuesIn(std::string_view bytes) {
  return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
}

// Forgets what the sink knows of the row before, apart from its ids and spans.
void startRow(const Request& request, bool keepsOffsets, TokenSink& sink);

// Pushes an input's tokens, masked, with spans and notices in the caller's units. A mask needs offsets.
Sequence encodeSequence(const Tokenizer& tokenizer, const Request& request, const Input& input,
                        TokenSink& sink);

// Its three steps, for a caller that has work between them. The first leaves positions in bytes, apart from
// an error's; the second adds `base` to them.
Sequence runStages(const Tokenizer& tokenizer, const Request& request, const Input& input, TokenSink& sink);
void convertPositions(const Input& input, uint32_t base, Sequence& sequence, TokenSink& sink);
void applyMask(const Tokenizer& tokenizer, std::span<const uint32_t> masked, Span tokens, TokenSink& sink);

// Whether one of the sorted positions lies in the span.
bool isMasked(Span span, std::span<const uint32_t> masked);

}  // namespace scitok
