#include "models/bpe/pair_table.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace scitok {

// A merge of `a` and `b` crosses a border if the left token still ends in `a` when its rank comes up, and the
// right one still begins with `b`. Columns are ordered so that those right tokens lie side by side.
PairTable::PairTable(std::span<const Merge> origins)
    : rowSize_((origins.size() + 31) / 32), columns_(origins.size()), bits_(origins.size() * rowSize_) {
  std::vector<Merge> merges;
  std::ranges::copy_if(origins, std::back_inserter(merges),
                       [](const Merge& merge) { return merge.result != kNoId; });
  const auto laterFirst = [](const Merge& a, const Merge& b) { return a.rank > b.rank; };
  std::ranges::make_heap(merges, laterFirst);
  std::ranges::sort_heap(merges, laterFirst);

  // A token's columns are its own, then those of each token that has it as its left half, latest first.
  std::vector<uint32_t> widths(origins.size(), 1);
  std::vector<uint32_t> places(origins.size());  // counted from the left half's column
  std::vector<std::vector<Merge>> byLeft(origins.size());
  std::vector<uint32_t> reaches(origins.size());  // by merge: how many columns of its right half are left
  for (const Merge& merge : merges) {
    places[merge.result] = widths[merge.left];
    widths[merge.left] += widths[merge.result];
    reaches[merge.result] = widths[merge.right];
    byLeft[merge.left].push_back(merge);
  }
  for (uint32_t id = 0, next = 0; id < origins.size(); ++id) {
    if (origins[id].result == kNoId) columns_[id] = std::exchange(next, next + widths[id]);
  }
  for (const Merge& merge : std::views::reverse(merges))
    columns_[merge.result] = columns_[merge.left] + places[merge.result];

  for (Id left = 0; static_cast<size_t>(left) < origins.size(); ++left) {
    uint32_t until = Merge::kNever;
    for (Id ending = left; ending != kNoId; until = origins[ending].rank, ending = origins[ending].right) {
      for (const Merge& merge : std::views::reverse(byLeft[ending])) {
        if (merge.rank >= until) break;
        const uint32_t first = columns_[merge.right];
        setBits(left, {first, first + reaches[merge.result]});
      }
    }
  }
}

void PairTable::setBits(Id left, Span columns) {
  for (uint32_t at = columns.start, end = 0; at < columns.end; at = end) {
    end = std::min(columns.end, (at | 31) + 1);
    bits_[(left * rowSize_) + (at / 32)] |= (UINT32_MAX >> (32 - (end - at))) << (at % 32);
  }
}

}  // namespace scitok
