#pragma once

#include <string>
#include <vector>

#include "pipeline/tokenizer.h"

namespace scitok {

using Words = std::vector<std::string>;

// The words of a text, between single spaces.
Words wordsOf(std::string_view text);
// Every string of k letters, in the order of the alphabet. With k = 1, the letters themselves.
Words kmersOf(std::string_view alphabet, size_t k);
// `before`, a number and `after`, for each number from `first` to `last`.
Words numbered(std::string_view before, size_t first, size_t last, std::string_view after);

// Appends the tokens that the vocabulary lacks.
void append(Vocabulary& vocabulary, const Words& tokens, std::string_view prefix = "");
// Appends a token unless it is there, and gives it a role.
void appendSpecial(Tokenizer& tokenizer, Role role, std::string_view token);
// [PAD] [UNK] [CLS] [SEP] [MASK], with [CLS] and [SEP] around a sequence.
void startBertVocabulary(Tokenizer& tokenizer);
// A stage that finds the special tokens in text.
StagePtr findSpecialTokens(const Vocabulary& vocabulary);

}  // namespace scitok
