#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"

namespace scitok {

void loadEsm(const Files& files, Options& /*options*/, Spec& spec) {
  const TokenizerConfig config(
      files, {.eos = "<eos>", .unk = "<unk>", .pad = "<pad>", .cls = "<cls>", .mask = "<mask>"});
  readVocabularyLines(files, true, spec.vocabulary);
  config.applyAsPython(spec);
  config.requirePlainMatching(spec);

  // The model finds the added tokens with all others. White space separates anyway, so it does not matter
  // which tokens strip it.
  spec::Pipeline& pipeline = spec.pipeline;
  pipeline.findsSpecialTokens = pipeline.findsOrdinaryTokens = false;
  pipeline.tokenPrefix = "";
  pipeline.setModel(spec::LongestMatch{});
  const bool closes = spec.specialIds[kEos] != kNoId;
  frameWith(spec, kCls, closes ? std::optional(kEos) : std::nullopt);
  if (closes) framePair(spec.framing, {}, 1, true);
}

}  // namespace scitok
