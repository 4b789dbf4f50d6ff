#include "core/utf8.h"
#include "normalizers/normalizers.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

// Maps each character alone, as Python's `upper` and Hugging Face's `Lowercase` do.
class LetterCase final : public Normalizer {
 public:
  LetterCase(char firstLetter, unicode::Property changes, host::Transform how)
      : firstLetter_(firstLetter), changes_(changes), how_(how) {
    mayChange_.addRange(firstLetter, firstLetter + kLetters - 1);
    mayChange_.add(128);
  }

 private:
  static constexpr uint8_t kLetters = 26;

  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0, end = 0; (at = mayChange_.find(text, end)) < text.size();) {
      const utf8::Char next = utf8::charAt(text, at);
      if (next.size == 1) {
        end = utf8::findNonAscii(text, at);
        flip(slice(text, at, end), rewrite.overwrite(at, end));
      } else {
        end = at + next.size;
        if (unicode::is(next.code, changes_))
          rewrite.replace(at, end, host::transform(how_, slice(text, at, end)));
      }
    }
  }

  void flip(std::string_view ascii, char* out) const {
    const uint8_t first = firstLetter_;
    for (const char byte : ascii)
      *out++ = static_cast<char>(static_cast<uint8_t>(byte - first) < kLetters ? byte ^ 0x20 : byte);
  }

  uint8_t firstLetter_;
  unicode::Property changes_;
  host::Transform how_;
  ByteSet mayChange_;
};

}  // namespace

NormalizerPtr makeUppercase() {
  return std::make_unique<LetterCase>('a', unicode::kChangesUpper, host::Transform::kUpper);
}

NormalizerPtr makeLowercase() {
  return std::make_unique<LetterCase>('A', unicode::kChangesLower, host::Transform::kLower);
}

}  // namespace scitok
