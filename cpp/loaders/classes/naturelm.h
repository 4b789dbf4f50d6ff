#pragma once

#include "loaders/tokenizer_config.h"
#include "models/tag_router.h"
#include "presets/generate.h"

// What NatureLM's two sizes share, with each other and with the `tagged-text` preset.
namespace scitok {

void addTokens(AddedVocabulary& added, const Words& tokens, std::string_view prefix = "");

// The tags and tokens of science_tokens.py, unless the folder was saved with them already added.
void addScienceTokens(const Files& files, const Vocabulary& vocabulary, AddedVocabulary& added);
// Residues, bases and the signs of formulas, and DNA 6-mers if asked for.
void addEntityTokens(AddedVocabulary& added, bool withKmers);

// Encoders for all but prose. `isBare` tells which items of a formula take no prefix.
Routes entityRoutes(const Vocabulary& vocabulary, Id unknown, bool (*isBare)(std::string_view));

// Lets each call choose whether to have the bos and the eos token.
void frameOptionally(Tokenizer& tokenizer, bool opensByDefault, bool closesByDefault);

inline bool isBlank(char32_t code) { return code == ' '; }
inline bool isSpaceGroup(std::string_view item) { return item.starts_with("<sg") && item.ends_with('>'); }
inline bool isFormulaMarker(std::string_view item) {
  return isSpaceGroup(item) || item == "<cs>" || item == "<coord>";
}

}  // namespace scitok
