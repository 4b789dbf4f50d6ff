#pragma once

#include "core/string_list.h"
#include "formats/json.h"

namespace scitok {

// A vocabulary as a file lists it.
struct ListedTokens {
  enum class Shape : uint8_t { kAbsent, kIds, kScores };

  Shape shape = Shape::kAbsent;
  StringList texts;
  std::vector<double> numbers;  // an id or a score for each text
};

struct TokenizerJson {
  JsonDocument document;
  Json root;  // without model.vocab and model.merges
  ListedTokens vocabulary;
  std::optional<StringList> merges;  // left, right, left, right
};

// `file` is for errors, and must be a literal. A byte-order mark is skipped.
JsonDocument parseJson(std::string_view text, std::string_view file);
// These stream their long lists past the tree of values, in which they would take ten times the memory.
TokenizerJson parseTokenizerJson(std::string_view text);
ListedTokens parseVocabularyJson(std::string_view text, std::string_view file);

}  // namespace scitok
