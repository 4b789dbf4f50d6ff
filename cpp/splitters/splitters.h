#pragma once

#include <string>
#include <vector>

#include "core/stage.h"
#include "text/pattern.h"

namespace scitok {

// What becomes of a pattern's matches.
enum class SplitBehaviour : uint8_t {
  kRemoved,
  kIsolated,
  kMergedWithPrevious,
  kMergedWithNext,
  kContiguous
};

// With `invert`, the text between the matches is what the behaviour applies to.
StagePtr makeSplit(PatternPtr pattern, SplitBehaviour behaviour, bool invert = false);
StagePtr makeFixedLength(size_t characters);

// A token that is found in the text before the model sees it. The flags are Hugging Face's.
struct AddedToken {
  std::string content;
  Id id = kNoId;
  bool special = false;
  bool normalized = false;  // found in the normalized text, not the raw one
  bool singleWord = false;
  bool stripsLeft = false;
  bool stripsRight = false;
  bool stripsAsPython = false;  // which has four more spaces
};

// Null if there are no tokens.
StagePtr makeAddedTokens(std::vector<AddedToken> tokens);

// Opens each segment with a special token, and strips its white space, as NucEL does between added tokens.
StagePtr makeClsPerSegment(Id opener);

}  // namespace scitok
