#pragma once

#include <optional>
#include <vector>

#include "core/types.h"

namespace scitok {

// One place in a row.
struct PairPart {
  enum Source : uint8_t { kSpecialToken, kFirst, kSecond };

  Source source;
  Id id = kNoId;  // of a special token
  Id type = 0;
};

// How two sequences share a row.
struct PairFraming {
  // Each sequence is there once.
  std::vector<PairPart> parts;
  // transformers' Python classes and its Rust library cut a pair differently.
  bool followsPython = false;
};

// The special tokens around a sequence.
struct Framing {
  std::vector<Id> opening;
  std::vector<Id> closing;
  // NucEL's stages write the opening token themselves, and truncation treats it as any other.
  bool clsPerSegment = false;
  // A sequence that ends in the token that would close it gets no second one, as in T5's Python class.
  bool closesOnce = false;
  // NatureLM lets each call choose its ends. These hold when the call does not say.
  bool endsAreOptional = false;
  bool opensByDefault = true;
  bool closesByDefault = true;
  // The token type of each opening token, of the sequence, and of each closing token; empty if all are 0.
  std::vector<Id> types;
  // Absent for a model that has no rule for pairs.
  std::optional<PairFraming> pair;
};

}  // namespace scitok
