#pragma once

#include <span>
#include <string_view>

#include "core/types.h"

// Tests for input of which every part can be read, but which is not what the model was trained on.
namespace scitok {

// A sample's TPM sum to a million, and those of some of its genes to less.
bool couldBeTpm(std::span<const double> values);

// `splitsIntoKmers` looks no further than this.
inline constexpr size_t kKmerSampleSize = 512;

// Whether the text is overlapping k-mers with white space between them, which the model will take for one
// sequence: because it slides a window itself, as `spans` show, or because the white space `isDropped`.
bool splitsIntoKmers(std::string_view text, std::span<const Span> spans, bool isDropped);

}  // namespace scitok
