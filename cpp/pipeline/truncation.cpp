#include "pipeline/truncation.h"

#include <algorithm>

#include "core/error.h"

namespace scitok {

Lengths truncate(Lengths lengths, uint32_t room, Truncation how, bool followsPython) {
  if (how == Truncation::kNone || lengths[0] + lengths[1] <= room) return lengths;
  if (room == 0 && !followsPython) return {0, 0};

  if (how == Truncation::kLongestFirst) {
    const size_t longer = lengths[0] > lengths[1] ? 0 : 1;
    if (2 * lengths[1 - longer] <= room) {
      lengths[longer] = room - lengths[1 - longer];
      return lengths;
    }
    // Both are cut to half. Python gives an odd token to the first, and Rust to the longer.
    lengths.fill(room / 2);
    lengths[followsPython ? 0 : longer] += room % 2;
    return lengths;
  }

  const size_t chosen = how == Truncation::kOnlyFirst ? 0 : 1;
  const uint32_t excess = lengths[0] + lengths[1] - room;
  if (lengths[chosen] > excess) {
    lengths[chosen] -= excess;
  } else if (!followsPython) {
    fail(ErrorCode::kInvalidInput,
         {"the row is ", excess, " tokens too long, and the ", chosen == 0 ? "first" : "second",
          " sequence, which alone may be cut, has only ", lengths[chosen]});
  }
  return lengths;
}

}  // namespace scitok
