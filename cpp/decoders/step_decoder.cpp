#include "decoders/decoder.h"

namespace scitok {
namespace {

class StepDecoder final : public Decoder {
 public:
  explicit StepDecoder(std::vector<DecodeStep> steps) : steps_(std::move(steps)) {}

  [[nodiscard]] std::string decode(std::span<const Id> ids, const Vocabulary& vocabulary,
                                   std::string_view space) const override {
    StringList tokens;
    for (const Id id : ids) {
      if (id != kNoId) tokens.add(vocabulary.textOf(id));
    }
    for (const DecodeStep& step : steps_) {
      StringList out;
      step(tokens, space, out);
      tokens = std::move(out);
    }
    return std::string(tokens.joined());
  }

 private:
  std::vector<DecodeStep> steps_;
};

}  // namespace

DecoderPtr makeStepDecoder(std::vector<DecodeStep> steps) {
  return std::make_unique<StepDecoder>(std::move(steps));
}

}  // namespace scitok
