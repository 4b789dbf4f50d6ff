#include "models/models.h"

namespace scitok {
namespace {

class FormulaItem final : public Encoder {
 public:
  FormulaItem(const Vocabulary& vocabulary, TokenMap prefixed, Id unknown, BareItems bare)
      : vocabulary_(vocabulary), prefixed_(std::move(prefixed)), unknown_(unknown), bare_(bare) {}

  void encode(const Segment& item, TokenSink& sink) const override {
    const Id id = isBare(item.text) ? vocabulary_.find(item.text) : prefixed_.find(item.text);
    pushOrUnknown(sink, id, unknown_, item.span());
  }

 private:
  [[nodiscard]] bool isBare(std::string_view item) const {
    if (item.starts_with("<sg") && item.ends_with('>')) return true;
    if (bare_ >= BareItems::kMarkers && (item == "<cs>" || item == "<coord>")) return true;
    // The reference means to test for a number, but tests for a substring.
    return bare_ == BareItems::kNumbers &&
           std::string_view("01234567890.+-").find(item) != std::string_view::npos;
  }

  const Vocabulary& vocabulary_;
  TokenMap prefixed_;
  Id unknown_;
  BareItems bare_;
};

}  // namespace

EncoderPtr makeFormulaItem(const Vocabulary& vocabulary, TokenMap prefixed, Id unknown, BareItems bare) {
  return std::make_unique<FormulaItem>(vocabulary, std::move(prefixed), unknown, bare);
}

}  // namespace scitok
