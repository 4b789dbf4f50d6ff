#pragma once

#include "pipeline/tokenizer.h"

// What a vocabulary's tokens tell about the input that they are for.
namespace scitok {

// A token without the marks for the start, the middle or the end of a word. Empty if it stands for no input,
// as a special token or a placeholder does.
std::string_view lettersOf(const Vocabulary& vocabulary, Token token);

// As SaProt's do, its tokens pair a residue with a letter for its place in the structure.
inline bool writesStructure(const Vocabulary& vocabulary) {
  return vocabulary.find("M#") != kNoId && vocabulary.find("M") == kNoId;
}

Kind guessKind(const Vocabulary& vocabulary);

// For DNA, RNA or protein: sets `cleaner`, `caseMatters` and `spelling`.
void describeAlphabet(Tokenizer& tokenizer);

}  // namespace scitok
