#pragma once

#include "text/pattern.h"
#include "text/unicode.h"

namespace scitok {

// The empty string matches between all characters.
PatternPtr makeLiteralPattern(std::string_view literal);
// Each matching character, alone.
PatternPtr makeCharacterPattern(unicode::Predicate matches);
// Runs of word characters, and runs of other characters that are not white space.
PatternPtr makeWordPattern();
// Each dialect includes those before it.
enum class SmilesDialect : uint8_t {
  kPlain,
  kArrow,     // ">>" is one match
  kExtended,  // "%(123)" and "|" match too
};
// Atoms, bonds and ring labels, as Schwaller's regular expression has them.
PatternPtr makeSmilesPattern(SmilesDialect dialect);
PatternPtr makeGpt2Pattern();
// Qwen 2 has the same pattern, with one digit in place of up to three.
PatternPtr makeLlama3Pattern(size_t longestNumber = 3);

// Each bracket, and each run of one other ASCII symbol but "@".
PatternPtr makeGalacticaPattern();

// A scanner of ours if we know the regular expression, or else the host's engine.
PatternPtr compileRegex(std::string_view source);

}  // namespace scitok
