#include "cells/ranking.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace scitok::cells {
namespace {

constexpr uint32_t kKeyBytes = 4;

// The high half of a score's bits, turned so that a higher score never has a higher key.
uint32_t fallingKey(double score) {
  const auto bits = static_cast<uint32_t>(std::bit_cast<uint64_t>(score) >> 32U);
  return (bits >> 31U) != 0 ? bits : bits ^ 0x7fffffffU;
}

uint8_t keyByte(uint64_t item, uint32_t place) { return static_cast<uint8_t>(item >> (32 + (8 * place))); }

}  // namespace

// A radix sort on the keys settles nearly all, and the few scores that share a key are then compared whole.
void Ranker::rank(std::span<uint32_t> order, std::span<const double> scores) {
  if (order.empty()) return;
  items_.resize(order.size());
  spare_.resize(order.size());
  std::array<std::array<uint32_t, 256>, kKeyBytes> tallies{};
  for (size_t i = 0; i < order.size(); ++i) {
    const uint64_t item = items_[i] = (uint64_t{fallingKey(scores[order[i]])} << 32U) | order[i];
    for (uint32_t place = 0; place < kKeyBytes; ++place) ++tallies[place][keyByte(item, place)];
  }
  for (uint32_t place = 0; place < kKeyBytes; ++place) {
    auto& starts = tallies[place];
    if (starts[keyByte(items_[0], place)] == order.size()) continue;
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const uint64_t item : items_) spare_[starts[keyByte(item, place)]++] = item;
    items_.swap(spare_);
  }

  const auto isHigher = [scores](uint32_t a, uint32_t b) { return scores[a] > scores[b]; };
  for (size_t start = 0, end = 0; start < order.size(); start = end) {
    for (; end < order.size() && items_[end] >> 32U == items_[start] >> 32U; ++end)
      order[end] = static_cast<uint32_t>(items_[end]);
    const auto run = order.subspan(start, end - start);
    if (!std::ranges::is_sorted(run, isHigher)) std::ranges::stable_sort(run, isHigher);
  }
}

}  // namespace scitok::cells
