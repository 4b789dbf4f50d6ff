#include "core/utf8.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

class StripAccents final : public Normalizer {
 public:
  explicit StripAccents(unicode::Property marks) : marks_(marks) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0, end = 0; (at = utf8::findNonAscii(text, end)) < text.size();) {
      const utf8::Char next = utf8::charAt(text, at);
      end = at + next.size;
      if (!unicode::is(next.code, marks_)) continue;
      rewrite.replace(at, end, "");
      rewrite.report(NoticeCode::kReplaced, at, end);
    }
  }

  unicode::Property marks_;
};

}  // namespace

NormalizerPtr makeStripAccents(unicode::Property marks) { return std::make_unique<StripAccents>(marks); }

}  // namespace scitok
