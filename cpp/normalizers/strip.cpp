#include "normalizers/normalizers.h"

namespace scitok {
namespace {

class Strip final : public Normalizer {
 public:
  Strip(bool left, bool right, unicode::Predicate isSpace) : left_(left), right_(right), isSpace_(isSpace) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    const size_t start = left_ ? unicode::skip(text, 0, isSpace_) : 0;
    const size_t end =
        right_ && start < text.size() ? unicode::skipBack(text, text.size(), isSpace_) : text.size();
    if (start > 0) rewrite.replace(0, start, "");
    if (end < text.size()) rewrite.replace(end, text.size(), "");
  }

  bool left_;
  bool right_;
  unicode::Predicate isSpace_;
};

}  // namespace

NormalizerPtr makeStrip(bool left, bool right, unicode::Predicate isSpace) {
  return std::make_unique<Strip>(left, right, isSpace);
}

}  // namespace scitok
