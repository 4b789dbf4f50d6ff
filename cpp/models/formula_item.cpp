#include "models/models.h"

namespace scitok {
namespace {

class FormulaItem final : public Encoder {
 public:
  FormulaItem(const Vocabulary& vocabulary, Id unknown, bool (*isBare)(std::string_view))
      : vocabulary_(vocabulary), prefixed_(vocabulary.under("<i>")), unknown_(unknown), isBare_(isBare) {}

  void encode(const Segment& item, TokenSink& sink) const override {
    const Id id = isBare_(item.text) ? vocabulary_.find(item.text) : prefixed_.find(item.text);
    pushOrUnknown(sink, id, unknown_, item.span());
  }

 private:
  const Vocabulary& vocabulary_;
  TokenMap prefixed_;
  Id unknown_;
  bool (*isBare_)(std::string_view);
};

}  // namespace

EncoderPtr makeFormulaItem(const Vocabulary& vocabulary, Id unknown, bool (*isBare)(std::string_view)) {
  return std::make_unique<FormulaItem>(vocabulary, unknown, isBare);
}

}  // namespace scitok
