#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/types.h"

namespace scitok {

// Of the neighbours that can merge, those of the lowest rank go first, and of those the leftmost.
struct Merge {
  static constexpr uint32_t kNever = UINT32_MAX;

  Id left = kNoId;
  Id right = kNoId;
  Id result = kNoId;
  uint32_t rank = kNever;
};

// Finds the merge for a pair of tokens. A repeated pair takes its later merge.
class MergeTable {
 public:
  explicit MergeTable(std::span<const Merge> merges)
      : slots_(std::bit_ceil((merges.size() * 7 / 4) + 2)), shift_(64 - std::countr_zero(slots_.size())) {
    for (const Merge& merge : merges) slots_[slotFor(merge.left, merge.right)] = merge;
  }

  // Its rank is kNever if there is none.
  [[nodiscard]] const Merge& find(Id left, Id right) const { return slots_[slotFor(left, right)]; }

 private:
  [[nodiscard]] size_t slotFor(Id left, Id right) const {
    const uint64_t pair = (static_cast<uint64_t>(left) << 32) | static_cast<uint32_t>(right);
    for (size_t at = (pair * 0x9E3779B97F4A7C15U) >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
      const Merge& slot = slots_[at];
      if (slot.left == kNoId || (slot.left == left && slot.right == right)) return at;
    }
  }

  std::vector<Merge> slots_;
  int shift_;
};

}  // namespace scitok
