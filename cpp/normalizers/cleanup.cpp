#include "core/utf8.h"
#include "normalizers/loss.h"
#include "normalizers/normalizers.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

enum class Fate : uint8_t { kKept, kRemoved, kSpace, kSetApart };

Fate bertFate(char32_t code) {
  if (code == '\t' || code == '\n' || code == '\r') return Fate::kSpace;
  if (code == 0xFFFD || unicode::is(code, unicode::kControl)) return Fate::kRemoved;
  return unicode::isSpace(code) ? Fate::kSpace : Fate::kKept;
}

Fate nmtFate(char32_t code) {
  constexpr std::u32string_view kSpaces =
      U"\t\n\f\r\u1680\u200B\u200C\u200D\u200E\u200F\u2028\u2029\u2581\uFEFF\uFFFD";
  if (kSpaces.find(code) != std::u32string_view::npos) return Fate::kSpace;
  const bool control = (code > 0 && code < ' ') || code == 0x7F || code == 0x8F || code == 0x9F;
  return control ? Fate::kRemoved : Fate::kKept;
}

// The ranges are Hugging Face's, which leave out the first 256 characters of CJK extension E.
Fate ideographFate(char32_t code) {
  constexpr std::array<Span, 7> kBlocks{{{0x3400, 0x4DC0},
                                         {0x4E00, 0xA000},
                                         {0xF900, 0xFB00},
                                         {0x20000, 0x2A6E0},
                                         {0x2A700, 0x2B820},
                                         {0x2B920, 0x2CEB0},
                                         {0x2F800, 0x2FA20}}};
  const bool ideograph =
      std::ranges::any_of(kBlocks, [&](Span block) { return code >= block.start && code < block.end; });
  return ideograph ? Fate::kSetApart : Fate::kKept;
}

// Decides on each character alone. Printable ASCII is always kept.
class Cleanup final : public Normalizer {
 public:
  explicit Cleanup(Fate (*fateOf)(char32_t)) : fateOf_(fateOf) {
    unusual_.addRange(0, ' ' - 1);
    unusual_.addRange(127, 128);
  }

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0, end = 0; (at = unusual_.find(text, end)) < text.size();) {
      const utf8::Char next = utf8::charAt(text, at);
      end = at + next.size;
      const Fate fate = fateOf_(next.code);
      if (fate == Fate::kSetApart) {
        rewrite.replace(at, at, " ");
        rewrite.replace(end, end, " ");
      } else if (fate != Fate::kKept) {
        replaceAndReport(rewrite, at, end, fate == Fate::kSpace ? " " : "");
      }
    }
  }

  Fate (*fateOf_)(char32_t);
  ByteSet unusual_;
};

}  // namespace

NormalizerPtr makeBertCleanup() { return std::make_unique<Cleanup>(bertFate); }
NormalizerPtr makeNmtCleanup() { return std::make_unique<Cleanup>(nmtFate); }
NormalizerPtr makeIdeographSpacing() { return std::make_unique<Cleanup>(ideographFate); }

}  // namespace scitok
