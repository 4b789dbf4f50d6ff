#include "normalizers/loss.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

class Replace final : public Normalizer {
 public:
  Replace(PatternPtr pattern, std::string_view content) : pattern_(std::move(pattern)), content_(content) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    Scratch<Span> matches;
    pattern_->findAll(text, matches);
    for (const Span match : matches) replaceAndReport(rewrite, match.start, match.end, content_);
  }

  PatternPtr pattern_;
  std::string content_;
};

}  // namespace

NormalizerPtr makeReplace(PatternPtr pattern, std::string_view content) {
  return std::make_unique<Replace>(std::move(pattern), content);
}

}  // namespace scitok
