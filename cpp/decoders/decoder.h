#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/vocabulary.h"
#include "decoders/steps.h"

namespace scitok {

class Decoder {
 public:
  virtual ~Decoder() = default;
  // Each id is in the vocabulary, or is kNoId in the place of a token that is left out.
  [[nodiscard]] virtual std::string decode(std::span<const Id> ids, const Vocabulary& vocabulary,
                                           std::string_view space) const = 0;
};
using DecoderPtr = std::unique_ptr<const Decoder>;

// Runs the steps on the tokens' texts, and joins what is left.
DecoderPtr makeStepDecoder(std::vector<DecodeStep> steps);

// Merges k-mers that start `stride` apart. For a vocabulary whose users cut the k-mers themselves there is no
// stride: it is 1 if all neighbours overlap so, and else k.
DecoderPtr makeKmerDecoder(size_t k, std::optional<size_t> stride);

// Keeps NatureLM's tags, takes the prefixes off what they hold, and leaves the rest to `prose`.
DecoderPtr makeTaggedDecoder(DecoderPtr prose);

}  // namespace scitok
