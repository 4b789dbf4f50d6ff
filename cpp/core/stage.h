#pragma once

#include <memory>
#include <vector>

#include "core/token_sink.h"
#include "core/types.h"

namespace scitok {

// Turns text into ids: a model, or stages that end in one. The segment is never empty.
class Encoder {
 public:
  virtual ~Encoder() = default;
  virtual void encode(const Segment& segment, TokenSink& sink) const = 0;
  // Encodes each of these parts of the segment alone, skipping empty ones. A model overrides it to spare
  // short words a virtual call each.
  virtual void encodeWords(const Segment& segment, std::span<const Span> words, TokenSink& sink) const;
};
using EncoderPtr = std::unique_ptr<const Encoder>;

// Cuts or rewrites text, and hands each non-empty result to `next`, in order. The segment is never empty.
class Stage {
 public:
  virtual ~Stage() = default;
  virtual void apply(const Segment& segment, const Encoder& next, TokenSink& sink) const = 0;
};
using StagePtr = std::unique_ptr<const Stage>;

inline void encodePart(const Encoder& encoder, const Segment& segment, size_t start, size_t end,
                       TokenSink& sink) {
  if (start < end) encoder.encode(segment.part(start, end), sink);
}

// Runs `stage`, then `next`. A null stage is skipped.
EncoderPtr chain(StagePtr stage, EncoderPtr next);
EncoderPtr chain(std::vector<StagePtr> stages, EncoderPtr model);

}  // namespace scitok
