#include "core/trie.h"
#include "core/utf8.h"
#include "normalizers/normalizers.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

TokenMap specialTokensOf(const Vocabulary& vocabulary) {
  TokenMap special;
  for (const Token token : vocabulary.added()) {
    if (vocabulary.isSpecial(token.id)) special.set(token.text, token.id);
  }
  return special;
}

bool spellsBase(const Vocabulary& vocabulary, char base) {
  for (size_t i = 0; i < vocabulary.base().size(); ++i) {
    const Token token = vocabulary.base()[i];
    const bool bases = token.text.find_first_not_of("ACGTUNacgtun") == std::string_view::npos;
    // A byte-level vocabulary has every letter alone, so there only longer tokens tell.
    const bool tells = token.text.size() > 1 || vocabulary.base().size() < 64;
    if (bases && tells && token.text.find_first_of({&base, 1}) != std::string_view::npos) return true;
  }
  return false;
}

class Clean final : public Normalizer {
 public:
  Clean(const Vocabulary& vocabulary, bool nucleotides, bool keepsSpaces)
      : special_(specialTokensOf(vocabulary)), keepsSpaces_(keepsSpaces) {
    const bool hasT = spellsBase(vocabulary, 'T');
    const bool hasU = spellsBase(vocabulary, 'U');
    for (uint8_t byte = 0; byte < 128; ++byte) {
      char letter = static_cast<char>(unicode::is(byte, unicode::kChangesUpper) ? byte - 0x20 : byte);
      if (nucleotides && hasT != hasU && (letter == 'T' || letter == 'U')) letter = hasT ? 'T' : 'U';
      letters_[byte] = letter;
      if (drops(byte) || special_.step(Trie::kRoot, byte) != Trie::kNone) stops_.add(byte);
    }
    stops_.add(128);
  }

 private:
  [[nodiscard]] bool drops(char32_t code) const {
    return (code >= '0' && code <= '9') || (!keepsSpaces_ && unicode::isPythonSpace(code));
  }

  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
      const utf8::Char next = utf8::charAt(text, at);
      if (const Trie::Match special = special_.longest(text.substr(at)); special.id != kNoId) {
        end = at + special.size;
      } else if (drops(next.code)) {
        rewrite.replace(at, end = at + next.size, "");
      } else if (next.size > 1) {
        end = at + next.size;
      } else {
        end = stops_.find(text, at + 1);
        std::ranges::transform(slice(text, at, end), rewrite.overwrite(at, end),
                               [&](char byte) { return letters_[byte]; });
      }
    }
  }

  Trie special_;
  bool keepsSpaces_;
  std::array<char, 128> letters_{};
  ByteSet stops_;
};

}  // namespace

NormalizerPtr makeClean(const Vocabulary& vocabulary, bool nucleotides, bool keepsSpaces) {
  return std::make_unique<Clean>(vocabulary, nucleotides, keepsSpaces);
}

}  // namespace scitok
