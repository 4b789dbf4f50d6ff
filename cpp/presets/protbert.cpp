#include "models/models.h"
#include "normalizers/normalizers.h"
#include "presets/generate.h"
#include "presets/presets.h"

namespace scitok {

Tokenizer makeProtbert(Options& /*options*/) {
  Tokenizer tokenizer;
  startBertVocabulary(tokenizer);
  append(*tokenizer.vocabulary, kmersOf("LAGVESIKRDTPNQFYMHCWXUBZO", 1));
  // BERT's normalizer removes control characters before its model can find them unknown.
  const unicode::Predicate isSkipped = [](char32_t code) {
    return unicode::is(code, unicode::kSpace | unicode::kControl);
  };
  tokenizer.encoder =
      chain(makeSubstitute("UZOB", 'X'),
            makeCharacterModel(tokenizer.vocabulary->base(), tokenizer.specialIds[kUnk], isSkipped));
  tokenizer.kind = Kind::kProtein;
  tokenizer.takesTokenTypes = true;
  return tokenizer;
}

}  // namespace scitok
