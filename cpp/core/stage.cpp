#include "core/stage.h"

namespace scitok {
namespace {

class Link final : public Encoder {
 public:
  Link(StagePtr stage, EncoderPtr next) : stage_(std::move(stage)), next_(std::move(next)) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    stage_->apply(segment, *next_, sink);
  }

 private:
  StagePtr stage_;
  EncoderPtr next_;
};

}  // namespace

void Encoder::encodeWords(const Segment& segment, std::span<const Span> words, TokenSink& sink) const {
  for (const Span word : words) encodePart(*this, segment, word.start, word.end, sink);
}

EncoderPtr chain(StagePtr stage, EncoderPtr next) {
  if (!stage) return next;
  return std::make_unique<Link>(std::move(stage), std::move(next));
}

EncoderPtr chain(std::vector<StagePtr> stages, EncoderPtr model) {
  for (; !stages.empty(); stages.pop_back()) model = chain(std::move(stages.back()), std::move(model));
  return model;
}

}  // namespace scitok
