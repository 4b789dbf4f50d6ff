#include "models/models.h"
#include "presets/generate.h"
#include "presets/presets.h"

namespace scitok {

Tokenizer makeDnabert(Options& options) {
  const size_t k = options["k"].integerOr(6, 3, 6);
  Tokenizer tokenizer;
  startBertVocabulary(tokenizer);
  append(*tokenizer.vocabulary, kmersOf("ATCG", k));
  tokenizer.encoder =
      makeSlidingKmers(tokenizer.vocabulary->base(), {.k = k, .stride = 1, .keepsShortTail = false},
                       tokenizer.specialIds[kUnk]);
  tokenizer.decoder = makeKmerDecoder(k, 1);
  tokenizer.kind = Kind::kDna;
  tokenizer.maxLength = 512;
  tokenizer.takesTokenTypes = true;
  return tokenizer;
}

}  // namespace scitok
