#include "spec/alphabet.h"

#include <bit>
#include <bitset>

#include "text/byte_spelling.h"
#include "text/unicode.h"

namespace scitok {
namespace {

using Symbols = std::bitset<128>;

bool isPlaceholder(std::string_view token) {
  return token.starts_with("[unused") || (token.size() > 2 && token.front() == '<' && token.back() == '>');
}

// The symbols that the model was trained on.
Symbols symbolsOf(const Vocabulary& vocabulary) {
  Symbols all;
  Symbols inBases;
  size_t singles = 0;
  for (const Token token : vocabulary.base()) {
    // A special token of one character counts: AbLang-2 masks with a `*`.
    const std::string_view text = token.text.size() == 1 ? token.text : lettersOf(vocabulary, token);
    if (text.starts_with('[') && text.ends_with(']')) continue;
    singles += token.text.size() == 1 ? 1 : 0;
    Symbols symbols;
    for (const uint8_t byte : text) {
      if (byte > ' ' && byte < symbols.size()) symbols[byte] = true;
    }
    all |= symbols;
    if (text.size() > 1 && text.find_first_not_of("ACGTUN") == std::string_view::npos) inBases |= symbols;
  }
  // A vocabulary of all bytes lists them for safety's sake. There only the longer tokens tell.
  constexpr size_t kNearlyAllOfAscii = 90;
  return singles >= kNearlyAllOfAscii ? inBases : all;
}

// One bit for each letter, whatever its case.
constexpr uint32_t bitOf(char letter) { return 1U << (letter & 0x1F); }

// The letters among a model's symbols, and how `clean` reads any letter for that model.
class Letters {
 public:
  Letters(const Symbols& symbols, Kind kind) : readsProteins_(kind == Kind::kProtein) {
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
      if (symbols[letter]) upper_ |= bitOf(letter);
      if (symbols[letter | kCaseBit]) lower_ |= bitOf(letter);
    }
  }

  // A stray token in the other case is no second alphabet.
  [[nodiscard]] bool haveBothCases() const {
    return std::min(std::popcount(upper_), std::popcount(lower_)) >= 4;
  }
  [[nodiscard]] bool differByCase() const { return haveBothCases() && upper_ != lower_; }

  [[nodiscard]] char read(char letter) const {
    const bool isLower = haveBothCases() ? letter >= 'a' : std::popcount(lower_) > std::popcount(upper_);
    const uint32_t known = isLower ? lower_ : upper_;
    // gLM2 reads proteins, with bases in lower case.
    const bool areBases = !readsProteins_ || (isLower && (known & ~kBases) == 0);
    const bool knowsOnlyTheOther = (bitOf(letter) & kTOrU) != 0 && (known & kTOrU) == (bitOf(letter) ^ kTOrU);
    const int base = areBases && knowsOnlyTheOther ? letter ^ 'T' ^ 'U' : letter;
    return static_cast<char>(isLower ? base | kCaseBit : base & ~kCaseBit);
  }

 private:
  static constexpr int kCaseBit = 'a' - 'A';
  static constexpr uint32_t kTOrU = bitOf('T') | bitOf('U');
  static constexpr uint32_t kBases = bitOf('A') | bitOf('C') | bitOf('G') | bitOf('N') | kTOrU;

  uint32_t upper_ = 0;
  uint32_t lower_ = 0;
  bool readsProteins_;
};

// Special tokens, and others that are written as a word, such as ESM-2's <null_1>.
TokenMap wordsToKeep(const Vocabulary& vocabulary) {
  TokenMap words = vocabulary.added();
  for (const Token token : vocabulary.base()) {
    if (isPlaceholder(token.text)) words.set(token.text, token.id);
  }
  return words;
}

bool joinsLetters(const Vocabulary& vocabulary) {
  return std::ranges::any_of(vocabulary.base(), [&](const Token token) {
    const std::string_view letters = lettersOf(vocabulary, token);
    return letters.size() > 1 && isAsciiLetter(letters[0]) && isAsciiLetter(letters[1]);
  });
}

ByteSet layoutBytesOf(const CleanOptions& options, bool isProtein) {
  ByteSet bytes;
  for (uint8_t byte = 0; byte < 128; ++byte) {
    const int8_t read = options.readAs[byte];
    if (read == CleanOptions::kDropped || (isProtein && static_cast<uint8_t>(read) != byte)) bytes.add(byte);
  }
  return bytes;
}

}  // namespace

std::string_view lettersOf(const Vocabulary& vocabulary, Token token) {
  std::string_view text = token.text;
  for (const std::string_view mark : {std::string_view("##"), kMetaspace, kByteLevelSpace}) {
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
  }
  if (text.ends_with("</w>")) text.remove_suffix(4);
  return vocabulary.isSpecial(token.id) || isPlaceholder(text) ? std::string_view() : text;
}

void describeAlphabet(Tokenizer& tokenizer) {
  const Vocabulary& vocabulary = *tokenizer.vocabulary;
  const Symbols symbols = symbolsOf(vocabulary);
  const Letters letters(symbols, tokenizer.kind);
  tokenizer.caseMatters = letters.differByCase() || writesStructure(vocabulary);
  if (writesStructure(vocabulary)) {
    tokenizer.spelling =
        R"(write each residue with its structure letter in lower case, or with # for none, as in "M#K#T#")";
  }

  const bool isProtein = tokenizer.kind == Kind::kProtein;
  const auto has = [&](std::string_view token) { return vocabulary.find(token) != kNoId; };
  CleanOptions options{.words = wordsToKeep(vocabulary),
                       .dropsStar = isProtein && !symbols['*'],
                       .dropsDot = isProtein,
                       .addsStructure = writesStructure(vocabulary),
                       .keepsLineage = has("|") && has("_") && has(";")};
  for (size_t byte = 0; byte < options.readAs.size(); ++byte) {
    const bool isNumbering = unicode::is(byte, unicode::kNumber) && !symbols[byte];
    const bool isLayout = unicode::isPythonSpace(byte) && !tokenizer.needsSpaces;
    const auto character = static_cast<char>(byte);
    const char kept = unicode::is(byte, unicode::kLetter) ? letters.read(character) : character;
    options.readAs[byte] = static_cast<int8_t>(isNumbering || isLayout ? CleanOptions::kDropped : kept);
  }
  // ProtGPT2 was trained on FASTA's lines.
  if (isProtein && has(kByteLevelLineFeed)) options.readAs['\n'] = '\n';
  tokenizer.cleaner = std::make_unique<Cleaner>(options);
  if (!tokenizer.needsSpaces && joinsLetters(vocabulary))
    tokenizer.layoutBytes = layoutBytesOf(options, isProtein);
}

}  // namespace scitok
