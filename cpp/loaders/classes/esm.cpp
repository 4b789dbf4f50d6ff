#include "loaders/classes/esm.h"

#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "models/models.h"

namespace scitok {

void applyEsmRules(const TokenizerConfig& settings, Tokenizer& tokenizer) {
  Vocabulary& vocabulary = *tokenizer.vocabulary;
  AddedVocabulary added(vocabulary, vocabulary.size());
  for (const AddedToken& token : settings.saved) added.place(token);
  settings.addSpecialTokens(added, tokenizer);
  settings.describe(tokenizer);
  if (std::ranges::any_of(added.tokens(), &AddedToken::singleWord) ||
      settings.config["split_special_tokens"].booleanOr(false)) {
    failIn(kConfigFile, ErrorCode::kUnsupported,
           {"single_word and split_special_tokens are not supported for EsmTokenizer"});
  }

  // White space separates anyway, so it does not matter which tokens strip it.
  tokenizer.encoder = makeLongestMatch(vocabulary.under(""), tokenizer.specialIds[kUnk]);
  tokenizer.framing.opening = {TokenizerConfig::require(tokenizer, kCls)};
  if (tokenizer.specialIds[kEos] != kNoId) tokenizer.framing.closing = {tokenizer.specialIds[kEos]};
  tokenizer.kind = guessKind(vocabulary);
}

Tokenizer loadEsm(const Files& files, Options& /*options*/) {
  const TokenizerConfig settings(files, kEsmTokens);
  Tokenizer tokenizer;
  readVocabularyLines(files, true, *tokenizer.vocabulary);
  applyEsmRules(settings, tokenizer);
  return tokenizer;
}

}  // namespace scitok
