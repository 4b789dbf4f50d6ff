#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/limits.h"
#include "core/simd.h"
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
// hash. The list keeps its order, which puts the common merges side by side. Slots are compared a group at a
// time, since whether a single one is taken is a branch that no processor can foresee.
class MergeTable {
 public:
  // Takes at most limits::kVocabulary merges, in order of rank.
  explicit MergeTable(std::vector<Merge> merges)
      : merges_(std::move(merges)),
        groups_(std::bit_ceil((merges_.size() / 2) + 2), {kEmpty, kEmpty, kEmpty, kEmpty}),
        shift_(64 - std::countr_zero(groups_.size()) - kHashBits) {
    for (uint32_t place = merges_.size(); place-- > 0;) {
      const Merge& merge = merges_[place];
      if (search(merge.left, merge.right, kEnd) != nullptr) continue;
      const uint64_t hash = hashOf(merge.left, merge.right);
      size_t at = hash >> kHashBits;
      while (groups_[at].back() != kEmpty) at = following(at);
      *std::ranges::find(groups_[at], kEmpty) = (hash << kPlaceBits) | place;
    }
  }

  [[nodiscard]] std::span<const Merge> merges() const { return merges_; }

  // Its rank is kNever if there is none.
  [[nodiscard]] const Merge& find(Id left, Id right) const {
    const Merge* merge = search(left, right, kEnd);
    return merge != nullptr ? *merge : kNone;
  }

  // Whether the pair is among the first `count` merges.
  [[nodiscard]] bool isAmongFirst(Id left, Id right, uint32_t count) const {
    return search(left, right, count) != nullptr;
  }

  // No place in the list is this late.
  static constexpr uint32_t kEnd = (2 * limits::kVocabulary) - 1;

 private:
  using Group = std::array<uint32_t, 4>;  // filled from the front

  static constexpr int kPlaceBits = std::bit_width(kEnd);
  static constexpr int kHashBits = 32 - kPlaceBits;
  static constexpr uint32_t kEmpty = UINT32_MAX;
  static constexpr Merge kNone{};

  [[nodiscard]] uint64_t hashOf(Id left, Id right) const {
    return (((static_cast<uint64_t>(left) << 32) | static_cast<uint32_t>(right)) * 0x9E3779B97F4A7C15U) >>
           shift_;
  }

  [[nodiscard]] size_t following(size_t group) const { return (group + 1) & (groups_.size() - 1); }

  // The pair's merge if its place is before `end`.
  [[nodiscard]] const Merge* search(Id left, Id right, uint32_t end) const {
    const uint64_t hash = hashOf(left, right);
    const v128_t tag = wasm_u32x4_splat(hash << kPlaceBits);
    for (size_t at = hash >> kHashBits;; at = following(at)) {
      const Group& group = groups_[at];
      // Where the hashes differ, a place is far past any end.
      const v128_t places = wasm_v128_xor(wasm_v128_load(group.data()), tag);
      uint32_t hits = wasm_i32x4_bitmask(wasm_u32x4_lt(places, wasm_u32x4_splat(end)));
      for (; hits != 0; hits &= hits - 1) {
        const Merge& merge = merges_[group[std::countr_zero(hits)] & kEnd];
        if (merge.left == left && merge.right == right) return &merge;
      }
      if (group.back() == kEmpty) return nullptr;
    }
  }

  std::vector<Merge> merges_;
  std::vector<Group> groups_;
  int shift_;
};

}  // namespace scitok
