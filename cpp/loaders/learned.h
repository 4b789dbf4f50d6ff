#pragma once

#include "core/vocabulary.h"
#include "formats/json_parser.h"
#include "loaders/files.h"
#include "models/bpe/merge_table.h"

// Learned vocabularies and merges, from what the files list.
namespace scitok {

// Throws for an id that is out of range or that two tokens share.
void fillVocabulary(const ListedTokens& listed, Vocabulary& vocabulary);

void readVocabularyJson(const Files& files, Vocabulary& vocabulary);

// vocab.txt: a line's number is its id.
void readVocabularyLines(const Files& files, bool trimsLines, Vocabulary& vocabulary,
                         std::string_view file = "vocab.txt");

// Throws for a merge whose halves or result the tokens lack. `prefix` is taken off each right half.
std::vector<Merge> resolveMerges(const StringList& halves, const TokenMap& tokens, std::string_view prefix);

}  // namespace scitok
