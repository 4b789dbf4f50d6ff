#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cells/draws.h"
#include "cells/quantile_bins.h"
#include "cells/ranking.h"

namespace scitok::cells {

// How a model orders a cell's genes.
struct CellRule {
  bool ranks = false;  // by falling count over the gene's median; otherwise they stay in the genes' order
  bool shufflesTies = false;  // otherwise the earlier gene comes first
  bool keepsZeros = false;    // a stored zero counts as a gene of the cell
  uint32_t binCount = 0;      // 0 for none
};

// What a file's columns are to a model. Columns with the same gene are summed.
struct GeneMap {
  static constexpr int32_t kUnknown = -1;
  static constexpr int32_t kNotAGene = -2;

  std::vector<int32_t> geneOfColumn;
  std::vector<int32_t> idOfGene;
  std::vector<double> medianOfGene;  // positive
};

// What a cell's entries add up to, and the first of each kind that a model may not take, or -1.
struct CellTally {
  double total = 0;  // of its genes, unknown ones too
  double unknownTotal = 0;
  uint32_t unknownGenes = 0;
  int32_t firstBroken =
      -1;  // its column does not exist, or its count is not finite; such a cell gets no order
  int32_t firstNegative = -1;
  int32_t firstFraction = -1;
};

// Turns sparse rows of one file into ordered genes. The results are good until the next call.
class CellEncoder {
 public:
  CellEncoder(CellRule rule, GeneMap map);

  void seed(uint32_t value) { draws_.seed(value); }

  // The entries may come in any order, and a column may come twice. If the rule does not rank, a cell with
  // more genes than `room` is shuffled, so that its start is a fair sample.
  CellTally encode(std::span<const int32_t> columns, std::span<const double> counts, uint32_t room);

  // Each has an item for each of the cell's genes, in the model's order. Nothing is cut.
  [[nodiscard]] std::span<const int32_t> ids() const { return ids_; }
  [[nodiscard]] std::span<const int32_t> genes() const { return genes_; }
  [[nodiscard]] std::span<const double> counts() const { return counts_; }
  [[nodiscard]] std::span<const int32_t> bins() const { return bins_; }

 private:
  CellTally sum(std::span<const int32_t> columns, std::span<const double> counts);
  void collect();
  void arrange(uint32_t room);

  CellRule rule_;
  GeneMap map_;
  Draws draws_;
  Ranker ranker_;
  QuantileBins quantiles_;

  // By gene, and all zero between calls.
  std::vector<double> sums_;
  std::vector<uint64_t> isPresent_;

  // The cell's genes in rising order, which `order_` indexes.
  std::vector<int32_t> present_;
  std::vector<double> presentCounts_;
  std::vector<double> scores_;
  std::vector<int32_t> presentBins_;
  std::vector<uint32_t> order_;

  std::vector<int32_t> ids_;
  std::vector<int32_t> genes_;
  std::vector<double> counts_;
  std::vector<int32_t> bins_;
};

}  // namespace scitok::cells
