#include "normalizers/normalizers.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

class Substitute final : public Normalizer {
 public:
  Substitute(std::string_view letters, std::string_view substitutes, std::optional<NoticeCause> loss)
      : letters_(letters), substitutes_(substitutes), isLetter_(letters), loss_(loss) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    const size_t first = isLetter_.find(text, 0);
    if (first == text.size()) return;
    const std::string_view rest = text.substr(first);
    char* const out = rewrite.overwrite(first, text.size());
    rest.copy(out, rest.size());
    // A pass for each letter, which the compiler turns into vector code. Every fourth base is a T.
    for (size_t i = 0; i < letters_.size(); ++i) {
      const char letter = letters_[i];
      const char substitute = substitutes_[i];
      for (char& byte : std::span(out, rest.size())) byte = byte == letter ? substitute : byte;
    }
    if (!loss_ || !rewrite.keepsOffsets()) return;
    for (size_t at = first; at < text.size(); at = isLetter_.find(text, at + 1))
      rewrite.report(NoticeCode::kReplaced, at, at + 1, *loss_);
  }

  std::string letters_;
  std::string substitutes_;
  ByteSet isLetter_;
  std::optional<NoticeCause> loss_;
};

}  // namespace

NormalizerPtr makeSubstitute(std::string_view letters, std::string_view substitutes,
                             std::optional<NoticeCause> loss) {
  return std::make_unique<Substitute>(letters, substitutes, loss);
}

}  // namespace scitok
