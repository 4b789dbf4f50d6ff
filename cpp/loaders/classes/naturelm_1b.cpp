#include "loaders/classes/naturelm.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

namespace scitok {

Tokenizer loadNatureLm1B(const Files& files, Options& options) {
  constexpr size_t kKnownTags = 10;
  const TokenizerConfig settings(files, {});
  // Asked for now, or the large file below would be parsed twice.
  files.expect({kTokenizerFile, "science_tokens.py"});
  const bool dnaSix = options.over("dnaSix", settings.config["is_dna_six"]).booleanOr(false);
  Blueprint base = readTokenizerJson(files, {settings.config["add_prefix_space"].booleanOr(false), {}});
  base.apply(settings);

  Tokenizer& tokenizer = base.tokenizer;
  const Vocabulary& vocabulary = *tokenizer.vocabulary;
  tokenizer.specialIds[kPad] = base.added.addIfNew(specialToken("[PAD]"));
  tokenizer.specialIds[kUnk] = base.added.addIfNew(specialToken("<unk>"));
  addScienceTokens(files, vocabulary, base.added);
  addEntityTokens(base.added, dnaSix);

  Routes routes = entityRoutes(vocabulary, tokenizer.specialIds[kUnk], isSpaceGroup);
  if (dnaSix) routes[Entity::kDna] = std::move(routes[Entity::kDnaKmers]);
  // Inside prose the science tokens are found, and the special ones are not.
  base.findsSpecialTokens = false;
  routes.prose = base.takeEncoder();
  const TagGrammar grammar{.tags = std::span(kEntityTags).first(kKnownTags),
                           .isPadding = unicode::isPythonSpace,
                           .stripsProse = true,
                           .acceptsStrayClose = false};
  tokenizer.encoder = makeTagRouter(vocabulary, grammar, std::move(routes));
  tokenizer.decoder = makeTaggedDecoder(makeStepDecoder(std::move(base.decoding)));
  frameOptionally(tokenizer, true, false);
  return std::move(tokenizer);
}

}  // namespace scitok
