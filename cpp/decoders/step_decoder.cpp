#include "decoders/decoder.h"

namespace scitok {
namespace {

class StepDecoder final : public Decoder {
 public:
  explicit StepDecoder(std::vector<DecodeStep> steps) : steps_(std::move(steps)) {}

  [[nodiscard]] std::unique_ptr<Decoder> copy() const override {
    return std::make_unique<StepDecoder>(steps_);
  }

  void decode(std::span<const Id> ids, bool isLast, const Vocabulary& vocabulary, std::string_view space,
              std::string& out) override {
    TokenBatch batch{.space = space, .isLast = isLast};
    for (const Id id : ids) {
      if (id != kNoId) batch.tokens.add(vocabulary.textOf(id));
    }
    for (const DecodeStep& step : steps_) {
      StringList next;
      step.run(batch, next);
      batch.tokens = std::move(next);
      batch.areParts = step.fuses;
    }
    out += batch.tokens.joined();
  }

 private:
  std::vector<DecodeStep> steps_;
};

}  // namespace

DecoderPtr makeStepDecoder(std::vector<DecodeStep> steps) {
  std::vector<DecodeStep> joined;
  for (DecodeStep& step : steps) {
    if (!joined.empty() && joined.back().fuses) {
      if (step.takesParts) {
        step.fuses = true;
      } else {
        joined.push_back(gatherParts());
      }
    }
    joined.push_back(std::move(step));
  }
  return std::make_unique<StepDecoder>(std::move(joined));
}

}  // namespace scitok
