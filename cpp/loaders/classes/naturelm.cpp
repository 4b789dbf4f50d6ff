#include "loaders/classes/naturelm.h"

#include "formats/python_list.h"
#include "models/models.h"
#include "patterns/patterns.h"

namespace scitok {
namespace {

constexpr size_t kKmerSize = 6;

}  // namespace

void addTokens(AddedVocabulary& added, const Words& tokens, std::string_view prefix) {
  for (const std::string& token : tokens) added.addIfNew(ordinaryToken(concat({prefix, token})));
}

void addScienceTokens(const Files& files, const Vocabulary& vocabulary, AddedVocabulary& added) {
  constexpr std::string_view kFile = "science_tokens.py";
  constexpr size_t kTagCount = 126;
  if (vocabulary.find("<mol>") != kNoId && vocabulary.find("<m>C") != kNoId) return;
  inFile(kFile, [&] {
    StringList tags = parsePythonList(files.bytes(kFile), "SCIENCE_TAG_TOKENS");
    // The file does this in a loop, which we do not run.
    for (size_t n = 0; tags.size() < kTagCount; ++n) {
      tags.add(concat({"<dummy", n, ">"}));
      tags.add(concat({"</dummy", n, ">"}));
    }
    for (const StringList& list : {tags, parsePythonList(files.bytes(kFile), "SCIENCE_TOKENS")}) {
      for (size_t i = 0; i < list.size(); ++i) added.addIfNew(ordinaryToken(list[i]));
    }
  });
}

void addEntityTokens(AddedVocabulary& added, bool withKmers) {
  constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  addTokens(added, kmersOf(kCapitals, 1), "<a>");
  for (const std::string& base : kmersOf("ACTGURYSWKMBDHVN", 1))
    addTokens(added, {"<d>" + base, "<r>" + base});
  addTokens(added, kmersOf("0123456789()+-", 1), "<i>");
  for (const char capital : kCapitals)
    addTokens(added, {{capital}, {static_cast<char>(capital | 0x20)}}, "<i>");
  if (withKmers) addTokens(added, kmersOf("ATCG", kKmerSize), "<d>");
}

Routes entityRoutes(const Vocabulary& vocabulary, Id unknown, bool (*isBare)(std::string_view)) {
  const TokenMap dna = vocabulary.under("<d>");
  Routes routes;
  routes[Entity::kMolecule] =
      chain(makeKeepMatches(makeSmilesPattern()), makeWordLevel(vocabulary.under("<m>"), unknown));
  routes[Entity::kProtein] = makeCharacterModel(vocabulary.under("<a>"), unknown);
  routes[Entity::kFormula] = chain(makeSplit(makeLiteralPattern(" "), SplitBehaviour::kRemoved),
                                   makeFormulaItem(vocabulary, unknown, isBare));
  routes[Entity::kDna] = makeCharacterModel(dna, unknown);
  routes[Entity::kDnaKmers] = makeKmerOrSingle(dna, dna, kKmerSize, unknown);
  routes[Entity::kRna] = makeCharacterModel(vocabulary.under("<r>"), unknown);
  return routes;
}

void frameOptionally(Tokenizer& tokenizer, bool opensByDefault, bool closesByDefault) {
  tokenizer.framing = {.opening = {TokenizerConfig::require(tokenizer, kBos)},
                       .closing = {TokenizerConfig::require(tokenizer, kEos)},
                       .endsAreOptional = true,
                       .opensByDefault = opensByDefault,
                       .closesByDefault = closesByDefault};
}

}  // namespace scitok
