#include "pipeline/body.h"

#include <cmath>

#include "core/utf8.h"
#include "models/binning.h"
#include "normalizers/normalizers.h"
#include "pipeline/coverage.h"

namespace scitok {
namespace {

template <typename Value>
std::span<const Value> valuesIn(std::string_view bytes) {
  return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
}

uint32_t encodeExpression(const BinKernel& bins, std::string_view bytes, InputForm form, TokenSink& sink) {
  if (form == InputForm::kFloat32) {
    encodeValues(bins, valuesIn<float>(bytes), sink);
    return bytes.size() / sizeof(float);
  }
  std::span<const double> values = valuesIn<double>(bytes);
  Scratch<double> logarithms;
  if (form == InputForm::kTpm) {
    for (const double tpm : values) logarithms.push(std::log10(1 + tpm));
    values = logarithms.from(0);
  }
  encodeValues(bins, values, sink);
  return values.size();
}

// A stage, if there is one, before an encoder; neither is owned.
class Prelude final : public Encoder {
 public:
  Prelude(const Stage* stage, const Encoder& next) : stage_(stage), next_(next) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    if (stage_ == nullptr) return next_.encode(segment, sink);
    stage_->apply(segment, next_, sink);
  }

 private:
  const Stage* stage_;
  const Encoder& next_;
};

// Starts the input afresh, so that what `clean` removed from its front does not count.
class Restart final : public Encoder {
 public:
  explicit Restart(const Encoder& next) : next_(next) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    next_.encode({segment.text, segment.offset, utf8::sizeAt(segment.text, 0)}, sink);
  }

 private:
  const Encoder& next_;
};

}  // namespace

uint32_t encodeBody(const Tokenizer& tokenizer, std::string_view bytes, InputForm form, bool cleans,
                    TokenSink& sink) {
  if (tokenizer.bins) return encodeExpression(*tokenizer.bins, bytes, form, sink);
  if (bytes.empty()) return 0;

  const bool broken =
      form == InputForm::kBrokenString || (form == InputForm::kBytes && !utf8::isValid(bytes));
  if (!sink.keepsOffsets && !cleans && !broken) {
    Restart(*tokenizer.encoder).encode({bytes}, sink);
    return bytes.size();
  }
  const NormalizerPtr repair = broken ? makeRepair(form == InputForm::kBrokenString) : nullptr;
  const Restart stages(*tokenizer.encoder);
  const Coverage covered(stages);
  const Prelude cleaned(cleans ? tokenizer.cleaner.get() : nullptr, covered);
  Prelude(repair.get(), cleaned).encode({bytes}, sink);
  return bytes.size();
}

}  // namespace scitok
