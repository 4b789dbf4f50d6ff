#include "presets/chemistry.h"
#include "presets/presets.h"

namespace scitok {

Tokenizer makeSmiles(Options& /*options*/) {
  Tokenizer tokenizer;
  Vocabulary& vocabulary = *tokenizer.vocabulary;
  startOwnVocabulary(tokenizer);
  append(vocabulary, smilesTokens());
  tokenizer.encoder =
      chain(findSpecialTokens(vocabulary), makeSmilesEncoder(vocabulary.base(), tokenizer.specialIds[kUnk]));
  tokenizer.kind = Kind::kMolecule;
  return tokenizer;
}

}  // namespace scitok
