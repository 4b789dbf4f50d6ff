#include "spec/plain_letters.h"

namespace scitok {
namespace {

// A character past ASCII may be a letter once its case is changed.
bool couldMatchLetters(std::string_view token) {
  return std::ranges::all_of(token, [](char byte) { return isAsciiLetter(byte) || (byte & 0x80) != 0; });
}

bool leavesAlone(const spec::Stages& stages, char capital) {
  return std::ranges::none_of(stages.list, [&](const spec::Stage& stage) {
    const auto* substitute = spec::getIf<spec::Substitute>(&stage);
    return spec::isOneOf<spec::Lowercase>(stage) ||
           (substitute != nullptr && substitute->letters.find(capital) != std::string::npos);
  });
}

// Whether a letter among letters gets the id that it gets alone.
bool readsLettersAlone(const spec::Model& model, const Vocabulary& vocabulary) {
  return spec::isOneOf<spec::Characters, spec::Bytes, spec::LongestMatch>(model) &&
         std::ranges::none_of(vocabulary.base(), [](const Token token) {
           return token.text.size() > 1 && couldMatchLetters(token.text);
         });
}

}  // namespace

bool changesLettersOnly(const spec::Stages& stages) {
  return std::ranges::all_of(stages.list, [](const spec::Stage& stage) {
    return spec::isOneOf<spec::Uppercase, spec::Lowercase, spec::Substitute>(stage);
  });
}

void findPlainLetters(const Spec& spec, const Encoder& model, Tokenizer& tokenizer) {
  const spec::Pipeline& pipeline = spec.pipeline;
  // A model that has a chunking leaves no letter out without counting it as lost.
  if (!tokenizer.chunking || !changesLettersOnly(spec.preparation) ||
      !changesLettersOnly(pipeline.normalizers) || !pipeline.splitters.list.empty() ||
      std::ranges::any_of(spec.addedTokens, couldMatchLetters, &AddedToken::content))
    return;
  if (readsLettersAlone(pipeline.model, *tokenizer.vocabulary))
    tokenizer.letterIds = idsOfLetters(*tokenizer.encoder);

  // To these models a lost capital may be miswritten.
  if (tokenizer.needsSpaces || tokenizer.caseMatters) return;
  ByteSet others;
  for (uint8_t byte = 0; byte <= 128; ++byte) {
    const auto letter = static_cast<char>(byte);
    const bool isPlain = letter >= 'A' && letter <= 'Z' && leavesAlone(spec.preparation, letter) &&
                         leavesAlone(pipeline.normalizers, letter) &&
                         !tokenizer.cleaner->mayChange({&letter, 1});
    if (!isPlain) others.add(byte);
  }
  tokenizer.plainLetters = {others, &model};
}

}  // namespace scitok
