#include "cells/cell_encoder.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace scitok::cells {
namespace {

template <typename T, typename Index>
void pickInto(std::vector<T>& out, const std::vector<T>& items, const std::vector<Index>& indices) {
  out.resize(indices.size());
  for (size_t i = 0; i < indices.size(); ++i) out[i] = items[indices[i]];
}

void keepFirst(int32_t& first, size_t entry) {
  if (first < 0) first = static_cast<int32_t>(entry);
}

}  // namespace

CellEncoder::CellEncoder(CellRule rule, GeneMap map)
    : rule_(rule),
      map_(std::move(map)),
      quantiles_(rule.binCount),
      sums_(map_.idOfGene.size()),
      isPresent_((sums_.size() + 63) / 64) {}

CellTally CellEncoder::encode(std::span<const int32_t> columns, std::span<const double> counts,
                              uint32_t room) {
  const CellTally tally = sum(columns, counts);
  collect();
  order_.resize(tally.firstBroken < 0 ? present_.size() : 0);
  if (!order_.empty()) arrange(room);
  pickInto(genes_, present_, order_);
  pickInto(ids_, map_.idOfGene, genes_);
  pickInto(counts_, presentCounts_, order_);
  if (rule_.binCount > 0) pickInto(bins_, presentBins_, order_);
  return tally;
}

CellTally CellEncoder::sum(std::span<const int32_t> columns, std::span<const double> counts) {
  CellTally tally;
  for (size_t entry = 0; entry < columns.size(); ++entry) {
    const auto column = static_cast<uint32_t>(columns[entry]);
    const double count = counts[entry];
    // A sum of such counts is still a finite float32.
    if (column >= map_.geneOfColumn.size() || !(std::abs(count) < 1e28)) {
      tally.firstBroken = static_cast<int32_t>(entry);
      break;
    }
    const int32_t gene = map_.geneOfColumn[column];
    if (gene == GeneMap::kNotAGene || (count == 0 && !rule_.keepsZeros)) continue;
    if (count < 0) keepFirst(tally.firstNegative, entry);
    if (count != std::floor(count)) keepFirst(tally.firstFraction, entry);
    tally.total += count;
    if (gene == GeneMap::kUnknown) {
      tally.unknownTotal += count;
      ++tally.unknownGenes;
    } else {
      sums_[gene] += count;
      isPresent_[gene / 64] |= uint64_t{1} << (static_cast<uint32_t>(gene) % 64);
    }
  }
  return tally;
}

// Reading the genes off a set of bits sorts them, so that no result depends on how a file stores its entries.
void CellEncoder::collect() {
  size_t size = 0;
  for (const uint64_t bits : isPresent_) size += std::popcount(bits);
  present_.resize(size);
  presentCounts_.resize(size);
  for (size_t word = 0, at = 0; word < isPresent_.size(); ++word) {
    for (uint64_t bits = std::exchange(isPresent_[word], 0); bits != 0; bits &= bits - 1) {
      const auto gene = static_cast<int32_t>((64 * word) + std::countr_zero(bits));
      present_[at] = gene;
      presentCounts_[at++] = std::exchange(sums_[gene], 0);
    }
  }
}

void CellEncoder::arrange(uint32_t room) {
  std::iota(order_.begin(), order_.end(), 0U);
  if (rule_.binCount > 0) {
    ranker_.rank(order_, presentCounts_);
    quantiles_.fit(presentCounts_, order_);
    presentBins_.clear();
    for (const double count : presentCounts_) presentBins_.push_back(quantiles_.binOf(count, draws_));
    std::iota(order_.begin(), order_.end(), 0U);
  }
  if (rule_.shufflesTies || (!rule_.ranks && order_.size() > room)) draws_.shuffle(std::span(order_));
  if (rule_.ranks) {
    scores_.resize(present_.size());
    for (size_t i = 0; i < present_.size(); ++i)
      scores_[i] = presentCounts_[i] / map_.medianOfGene[present_[i]];
    ranker_.rank(order_, scores_);
  }
}

}  // namespace scitok::cells
