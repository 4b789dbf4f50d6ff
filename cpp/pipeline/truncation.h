#pragma once

#include <array>

#include "core/types.h"
#include "pipeline/request.h"

namespace scitok {

// Numbers of tokens in the first and the second sequence of a row. A lone sequence has 0 for its second.
using Lengths = std::array<uint32_t, 2>;

// How many tokens each sequence keeps if `room` is all that they may have together. If the one sequence that
// may be cut is too short for that, transformers' Python classes cut nothing, and its Rust library throws.
Lengths truncate(Lengths lengths, uint32_t room, Truncation how, bool followsPython);

// The `count` of these tokens that truncation leaves.
inline Span keptOf(Span tokens, uint32_t count, const Request& request) {
  return request.truncatesLeft ? Span{tokens.end - count, tokens.end}
                               : Span{tokens.start, tokens.start + count};
}

// The others.
inline Span cutOf(Span tokens, uint32_t count, const Request& request) {
  return request.truncatesLeft ? Span{tokens.start, tokens.end - count}
                               : Span{tokens.start + count, tokens.end};
}

}  // namespace scitok
