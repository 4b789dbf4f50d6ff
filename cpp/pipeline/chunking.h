#pragma once

#include <cstdint>

namespace scitok {

inline bool isAsciiLetter(char byte) { return static_cast<uint8_t>((byte | 0x20) - 'a') < 26; }

// Where a tokenizer's input may be cut, so that the parts give the tokens of the whole.
//
// A cut is a place where a token starts with an ASCII letter, with `lettersBefore` more of them just before
// it. What follows a cut is tokenized as if it were a new input. What comes before it is settled once
// `lookahead` further tokens that start with a letter have been seen.
struct Chunking {
  uint32_t lettersBefore = 1;
  uint32_t lookahead = 0;
  // Some text is an error to this tokenizer.
  bool mayRefuse = true;
  // Tokenizing takes much longer than copying the result, so it pays to give chunks to other threads.
  bool isSlow = false;
};

}  // namespace scitok
