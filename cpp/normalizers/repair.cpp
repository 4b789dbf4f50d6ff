#include "core/utf8.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

class Repair final : public Normalizer {
 public:
  explicit Repair(bool reportsReplacements) : reportsReplacements_(reportsReplacements) {}

 private:
  void edit(std::string_view bytes, Rewrite& rewrite) const override {
    for (Span invalid; !(invalid = utf8::findInvalid(bytes, invalid.end)).empty();) {
      rewrite.replace(invalid.start, invalid.end, utf8::kReplacement);
      rewrite.report(NoticeCode::kUnknown, invalid.start, invalid.end);
    }
    if (!reportsReplacements_) return;
    for (size_t at = 0; (at = bytes.find(utf8::kReplacement, at)) != std::string_view::npos; ++at) {
      rewrite.report(NoticeCode::kUnknown, at, at + utf8::kReplacement.size());
    }
  }

  bool reportsReplacements_;
};

}  // namespace

NormalizerPtr makeRepair(bool reportsReplacements) { return std::make_unique<Repair>(reportsReplacements); }

}  // namespace scitok
