#include "loaders/classes/naturelm.h"
#include "models/bpe/bpe.h"
#include "presets/chemistry.h"
#include "presets/presets.h"
#include "text/byte_spelling.h"

namespace scitok {

Tokenizer makeTaggedText(Options& /*options*/) {
  Tokenizer tokenizer;
  Vocabulary& vocabulary = *tokenizer.vocabulary;
  startOwnVocabulary(tokenizer);
  for (size_t byte = 0; byte < 256; ++byte) {
    vocabulary.append(byte >= ' ' && byte < 127 ? std::string(1, static_cast<char>(byte))
                                                : fallbackToken(byte));
  }

  AddedVocabulary added(vocabulary, vocabulary.idLimit());
  for (const Tag& tag : kEntityTags)
    addTokens(added, {concat({"<", tag.name, ">"}), concat({"</", tag.name, ">"})});
  addTokens(added, smilesTokens(), "<m>");
  addTokens(added, elementSymbols(), "<i>");
  addTokens(added, numbered("", 0, 199, ""), "<i>");
  addTokens(added, wordsOf("<i>. <sg> <cs> <coord>"));
  addTokens(added, numbered("<sg", 1, 230, ">"));
  addEntityTokens(added, true);

  const Id unknown = tokenizer.specialIds[kUnk];
  Routes routes = entityRoutes(vocabulary, unknown, isFormulaMarker);
  routes[Entity::kMolecule] = makeSmilesEncoder(vocabulary.under("<m>"), unknown);
  routes.prose = makeBpe(vocabulary.base(), {.byteFallback = true});
  const TagGrammar grammar{
      .tags = kEntityTags, .isPadding = isBlank, .stripsProse = false, .acceptsStrayClose = true};
  tokenizer.encoder = makeTagRouter(vocabulary, grammar, std::move(routes));
  tokenizer.decoder = makeTaggedDecoder(makeStepDecoder({decodeByteFallback()}));
  frameOptionally(tokenizer, true, false);
  return tokenizer;
}

}  // namespace scitok
