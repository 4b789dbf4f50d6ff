#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/limits.h"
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
//
// A look-up waits mostly for memory, so a slot has only a merge's place in the list and a few bits of its
// hash. The list keeps its order, which puts the common merges side by side.
class MergeTable {
 public:
  // Takes at most limits::kVocabulary merges, in order of rank.
  explicit MergeTable(std::vector<Merge> merges)
      : merges_(std::move(merges)),
        slots_(std::bit_ceil((merges_.size() * 2) + 2), kEmpty),
        shift_(64 - std::countr_zero(slots_.size()) - kHashBits) {
    for (uint32_t place = 0; place < merges_.size(); ++place) {
      const Merge& merge = merges_[place];
      slots_[slotFor(merge.left, merge.right, kEnd)] =
          (hashOf(merge.left, merge.right) << kPlaceBits) | place;
    }
  }

  [[nodiscard]] std::span<const Merge> merges() const { return merges_; }

  // Its rank is kNever if there is none.
  [[nodiscard]] const Merge& find(Id left, Id right) const {
    const uint32_t slot = slots_[slotFor(left, right, kEnd)];
    return slot != kEmpty ? merges_[slot & kEnd] : kNone;
  }

  // Whether the pair is among the first `count` merges.
  [[nodiscard]] bool isAmongFirst(Id left, Id right, uint32_t count) const {
    return slots_[slotFor(left, right, count)] != kEmpty;
  }

  // No place in the list is this late.
  static constexpr uint32_t kEnd = (2 * limits::kVocabulary) - 1;

 private:
  static constexpr int kPlaceBits = std::bit_width(kEnd);
  static constexpr int kHashBits = 32 - kPlaceBits;
  static constexpr uint32_t kEmpty = UINT32_MAX;
  static constexpr Merge kNone{};

  [[nodiscard]] uint64_t hashOf(Id left, Id right) const {
    return (((static_cast<uint64_t>(left) << 32) | static_cast<uint32_t>(right)) * 0x9E3779B97F4A7C15U) >>
           shift_;
  }

  // The pair's slot if its place is before `end`, or else an empty one.
  [[nodiscard]] size_t slotFor(Id left, Id right, uint32_t end) const {
    const uint64_t hash = hashOf(left, right);
    for (size_t at = hash >> kHashBits;; at = (at + 1) & (slots_.size() - 1)) {
      // Where the hashes differ, this is far past any end.
      const uint32_t place = slots_[at] ^ static_cast<uint32_t>(hash << kPlaceBits);
      if (place < end && merges_[place].left == left && merges_[place].right == right) return at;
      if (slots_[at] == kEmpty) return at;
    }
  }

  std::vector<Merge> merges_;
  std::vector<uint32_t> slots_;
  int shift_;
};

}  // namespace scitok
