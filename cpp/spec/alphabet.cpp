#include "spec/alphabet.h"

#include <bit>
#include <bitset>

#include "normalizers/normalizers.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

using Symbols = std::bitset<128>;

bool isPlaceholder(std::string_view token) {
  return token.starts_with("[unused") || (token.size() > 2 && token.front() == '<' && token.back() == '>');
}

// The symbols that the model was trained on.
struct Alphabet {
  explicit Alphabet(const Vocabulary& vocabulary) {
    Symbols inBases;
    size_t singles = 0;
    for (const Token token : vocabulary.base()) {
      const std::string_view letters = lettersOf(vocabulary, token);
      if (letters.starts_with('[') && letters.ends_with(']')) continue;
      // AbLang-2 masks with a `*`.
      const std::string_view text = token.text.size() == 1 ? token.text : letters;
      const bool isBases = text.size() > 1 && text.find_first_not_of("ACGTUN") == std::string_view::npos;
      singles += token.text.size() == 1 ? 1 : 0;
      for (const uint8_t byte : text) {
        if (byte <= ' ' || byte >= symbols.size()) continue;
        symbols.set(byte);
        if (isBases) inBases.set(byte);
      }
    }
    // A vocabulary of all bytes lists them for safety's sake. There only the longer tokens tell.
    constexpr size_t kNearlyAllOfAscii = 90;
    if (singles >= kNearlyAllOfAscii) symbols = inBases;
  }

  // One bit for each letter from `first`, which is 'A' or 'a'.
  [[nodiscard]] uint32_t lettersFrom(char first) const {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 26; ++i) bits |= symbols[first + i] ? 1U << i : 0;
    return bits;
  }

  Symbols symbols;
};

constexpr uint32_t bitsOf(std::string_view capitals) {
  uint32_t bits = 0;
  for (const char letter : capitals) bits |= 1U << (letter - 'A');
  return bits;
}

// Special tokens, and others that are written as a word, such as ESM-2's <null_1>.
TokenMap wordsToKeep(const Vocabulary& vocabulary) {
  TokenMap words = vocabulary.added();
  for (const Token token : vocabulary.base()) {
    if (isPlaceholder(token.text)) words.set(token.text, token.id);
  }
  return words;
}

}  // namespace

std::string_view lettersOf(const Vocabulary& vocabulary, Token token) {
  std::string_view text = token.text;
  for (const std::string_view mark : {std::string_view("##"), kMetaspace, byteLevelChar(' ')}) {
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
  }
  if (text.ends_with("</w>")) text.remove_suffix(4);
  return vocabulary.isSpecial(token.id) || isPlaceholder(text) ? std::string_view() : text;
}

void describeAlphabet(Tokenizer& tokenizer) {
  const Vocabulary& vocabulary = *tokenizer.vocabulary;
  const Alphabet alphabet(vocabulary);
  const uint32_t upper = alphabet.lettersFrom('A');
  const uint32_t lower = alphabet.lettersFrom('a');
  // A stray token in the other case is no second alphabet.
  const bool hasBothCases = std::min(std::popcount(upper), std::popcount(lower)) >= 4;
  const bool isLowerCase = std::popcount(lower) > std::popcount(upper);
  tokenizer.caseMatters = hasBothCases && (upper != lower || writesStructure(vocabulary));
  if (writesStructure(vocabulary)) {
    tokenizer.spelling =
        R"(write each residue with its structure letter in lower case, or with # for none, as in "M#K#T#")";
  }

  CleanOptions options{.words = wordsToKeep(vocabulary),
                       .dropsStop = tokenizer.kind == Kind::kProtein && !alphabet.symbols['*']};
  for (size_t byte = 0; byte < options.readAs.size(); ++byte) {
    const bool isNumbering = unicode::is(byte, unicode::kNumber) && !alphabet.symbols[byte];
    const bool isLayout = unicode::isPythonSpace(byte) && !tokenizer.needsSpaces;
    int letter = static_cast<int>(byte);
    if (unicode::is(byte, unicode::kLetter)) {
      if (!hasBothCases) letter = isLowerCase ? letter | 0x20 : letter & ~0x20;
      const uint32_t known = letter >= 'a' ? lower : upper;
      // gLM2 reads proteins, with bases in lower case.
      const bool areBases =
          tokenizer.kind != Kind::kProtein || (letter >= 'a' && (known & ~bitsOf("ACGTUN")) == 0);
      const uint32_t bit = 1U << ((letter & 0x1F) - 1);
      if (areBases && (bit & bitsOf("TU")) != 0 && (known & bitsOf("TU")) == (bit ^ bitsOf("TU")))
        letter ^= 'T' ^ 'U';
    }
    options.readAs[byte] = static_cast<int8_t>(isNumbering || isLayout ? CleanOptions::kDropped : letter);
  }
  tokenizer.cleaner = makeClean(options);
}

}  // namespace scitok
