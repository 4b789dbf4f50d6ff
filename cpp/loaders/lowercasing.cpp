#include "loaders/loaders.h"
#include "spec/alphabet.h"

namespace scitok {
namespace {

std::string asciiLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter);
  return lower;
}

void addChangedLetters(std::string_view token, std::string_view lower, spec::Substitute& confused) {
  for (size_t i = 0; i < lower.size(); ++i) {
    if (lower[i] == token[i] || confused.letters.find(token[i]) != std::string::npos) continue;
    confused.letters += token[i];
    confused.substitutes += lower[i];
  }
}

}  // namespace

void checkLowercasing(Spec& spec) {
  spec::Stages& normalizers = spec.pipeline.normalizers;
  if (!spec.mayNeedSpaces || std::ranges::none_of(normalizers.list, [](const spec::Stage& stage) {
        return std::holds_alternative<spec::Lowercase>(stage);
      }))
    return;

  spec::Substitute confused{.loss = NoticeCause::kLowerCased};
  const TokenMap& tokens = spec.vocabulary.base();
  for (const Token token : tokens) {
    if (lettersOf(spec.vocabulary, token).empty()) continue;
    const std::string lower = asciiLowerCase(token.text);
    if (tokens.find(lower) != kNoId) addChangedLetters(token.text, lower, confused);
  }
  if (confused.letters.empty()) return;
  spec::Stages first;
  first.add(std::move(confused));
  normalizers.putFirst(std::move(first));
}

}  // namespace scitok
