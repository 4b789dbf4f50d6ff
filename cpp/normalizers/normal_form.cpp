#include "core/utf8.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

using host::Transform;

// Whether a character can compose with, or be reordered around, what precedes it.
bool mayAttach(char32_t code) {
  const bool hangulTail = (code >= 0x1160 && code <= 0x11FF) || (code >= 0x3131 && code <= 0x318E);
  const bool halfwidthTail = code >= 0xFF9E && code <= 0xFFDC;
  const bool kiratRaiVowel = code >= 0x16D67 && code <= 0x16D68;
  return hangulTail || halfwidthTail || kiratRaiVowel || unicode::is(code, unicode::kMark);
}

// The host returns only the normal form, so it is asked a cluster at a time: that keeps positions exact.
class NormalForm final : public Normalizer {
 public:
  explicit NormalForm(Transform form) : form_(form) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0, end = 0; (at = utf8::findNonAscii(text, end)) < text.size();) {
      const size_t start = at > end ? at - 1 : at;  // with the letter that a mark may follow
      for (end = at; end < text.size() && byteAt(text, end) >= 0x80;) ++end;
      const std::string_view run = slice(text, start, end);
      if (host::transform(form_, run) != run) editClusters(text.substr(0, end), start, rewrite);
    }
  }

  void editClusters(std::string_view text, size_t start, Rewrite& rewrite) const {
    for (size_t end = 0; start < text.size(); start = end) {
      end = unicode::skip(text, start + utf8::sizeAt(text, start), mayAttach);
      const std::string_view cluster = slice(text, start, end);
      const std::string normal = host::transform(form_, cluster);
      if (normal == cluster) continue;
      rewrite.replace(start, end, normal);
      // Only the compatibility forms lose anything: "²" becomes "2".
      if (rewrite.keepsOffsets() &&
          host::transform(Transform::kNfd, normal) != host::transform(Transform::kNfd, cluster)) {
        rewrite.report(NoticeCode::kReplaced, start, end);
      }
    }
  }

  Transform form_;
};

}  // namespace

NormalizerPtr makeNormalForm(Transform form) { return std::make_unique<NormalForm>(form); }

}  // namespace scitok
