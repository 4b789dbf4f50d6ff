#include "cells/ranking.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace scitok::cells {
namespace {

// Two digits tell nearly all of a usual cell's thousand scores apart.
constexpr uint32_t kDigitBits = 9;
constexpr uint32_t kDigitMask = (1U << kDigitBits) - 1;

// The high half of a score's bits, turned so that a higher score never has a higher key.
uint32_t fallingKey(double score) {
  const auto bits = static_cast<uint32_t>(std::bit_cast<uint64_t>(score) >> 32U);
  return (bits >> 31U) != 0 ? bits : bits ^ 0x7fffffffU;
}

}  // namespace

// A radix sort on the leading bits of the keys' range, after which the scores that share those are compared
// whole.
void Ranker::rank(std::span<uint32_t> order, std::span<const double> scores) {
  if (order.empty()) return;
  items_.resize(order.size());
  spare_.resize(order.size());
  uint32_t lowest = UINT32_MAX;
  uint32_t highest = 0;
  for (size_t i = 0; i < order.size(); ++i) {
    items_[i] = {fallingKey(scores[order[i]]), order[i]};
    lowest = std::min(lowest, items_[i].key);
    highest = std::max(highest, items_[i].key);
  }

  const uint32_t shift = std::bit_width((highest - lowest) >> (2 * kDigitBits));
  std::array<uint32_t, kDigitMask + 1> lowStarts{};
  std::array<uint32_t, kDigitMask + 1> highStarts{};
  for (Item& item : items_) {
    item.key = (item.key - lowest) >> shift;
    ++lowStarts[item.key & kDigitMask];
    ++highStarts[item.key >> kDigitBits];
  }
  std::exclusive_scan(lowStarts.begin(), lowStarts.end(), lowStarts.begin(), 0U);
  std::exclusive_scan(highStarts.begin(), highStarts.end(), highStarts.begin(), 0U);
  for (const Item item : items_) spare_[lowStarts[item.key & kDigitMask]++] = item;
  for (const Item item : spare_) items_[highStarts[item.key >> kDigitBits]++] = item;
  for (size_t i = 0; i < order.size(); ++i) order[i] = items_[i].index;

  const auto isHigher = [scores](uint32_t a, uint32_t b) { return scores[a] > scores[b]; };
  for (size_t end = 1; end < order.size(); ++end) {
    if (items_[end].key != items_[end - 1].key) continue;
    const size_t start = end - 1;
    while (end < order.size() && items_[end].key == items_[start].key) ++end;
    const auto run = order.subspan(start, end - start);
    if (!std::ranges::is_sorted(run, isHigher)) std::ranges::stable_sort(run, isHigher);
  }
}

}  // namespace scitok::cells
