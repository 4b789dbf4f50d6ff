#include "normalizers/normalizers.h"
#include "text/utf8.h"

namespace scitok {
namespace {

class Repair final : public Normalizer {
 public:
  explicit Repair(bool marksReplacements) : marksReplacements_(marksReplacements) {}

 private:
  void edit(std::string_view bytes, Rewrite& rewrite) const override {
    for (Span invalid; !(invalid = utf8::findInvalid(bytes, invalid.end)).empty();) {
      rewrite.replace(invalid.start, invalid.end, utf8::kReplacement);
      rewrite.mark(NoticeCode::kUnknown, invalid.start, invalid.end);
    }
    if (!marksReplacements_) return;
    for (size_t at = 0; (at = bytes.find(utf8::kReplacement, at)) != std::string_view::npos; ++at) {
      rewrite.mark(NoticeCode::kUnknown, at, at + utf8::kReplacement.size());
    }
  }

  bool marksReplacements_;
};

}  // namespace

NormalizerPtr makeRepair(bool marksReplacements) { return std::make_unique<Repair>(marksReplacements); }

}  // namespace scitok
