#pragma once

#include <cstddef>

// docs/limits.md states these. Limits on the size of inputs and files are checked in js/src/base/limits.ts,
// before anything is copied into the core.
namespace scitok::limits {

inline constexpr size_t kVocabulary = size_t{1} << 22;
// Of a token that is searched for in the text: a search may read this far from each position.
inline constexpr size_t kTokenBytes = size_t{1} << 12;
// Of any token. BPE that was trained on long repeats has long tokens, and needs no search.
inline constexpr size_t kMergedTokenBytes = size_t{1} << 20;
inline constexpr size_t kJsonDepth = 64;
// Outside the vocabulary and the merges, which are never held as JSON values.
inline constexpr size_t kJsonValues = size_t{1} << 22;
// Stages call one another, so their number bounds the depth of the stack.
inline constexpr size_t kComponents = 64;
inline constexpr size_t kPaddingIds = size_t{1} << 27;
// Of the windows that one call gives at once.
inline constexpr size_t kWindowIds = size_t{1} << 28;
// A record of a sequence file is read whole, to be one input.
inline constexpr size_t kRecordBytes = size_t{1} << 28;
// Normalizers can multiply a text's length; positions must still fit in 32 bits.
inline constexpr size_t kRewrittenBytes = size_t{1} << 30;

}  // namespace scitok::limits
