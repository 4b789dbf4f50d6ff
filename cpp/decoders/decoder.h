#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/vocabulary.h"
#include "decoders/steps.h"

namespace scitok {

// Turns the ids of one text back into it, a batch at a time. A tokenizer keeps an unused one, to copy.
class Decoder {
 public:
  virtual ~Decoder() = default;
  // Requires that it is unused.
  [[nodiscard]] virtual std::unique_ptr<Decoder> copy() const = 0;
  // Appends the text that no later id can change, or with `isLast` all the rest. Each id is in the
  // vocabulary, or is kNoId where framing or padding ends a sequence.
  virtual void decode(std::span<const Id> ids, bool isLast, const Vocabulary& vocabulary,
                      std::string_view space, std::string& out) = 0;
};
using DecoderPtr = std::unique_ptr<const Decoder>;

// Runs the steps on the tokens' texts, and joins what is left.
DecoderPtr makeStepDecoder(std::vector<DecodeStep> steps);

// Merges k-mers that start `step` apart. For a vocabulary whose users cut the k-mers themselves there is no
// step: it is 1 if all neighbours overlap so, and else k.
DecoderPtr makeKmerDecoder(size_t k, std::optional<size_t> step);

// Keeps NatureLM's tags, takes the prefixes off what they hold, and leaves the rest to `prose`.
DecoderPtr makeTaggedDecoder(DecoderPtr prose);

}  // namespace scitok
