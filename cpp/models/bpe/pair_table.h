#pragma once

#include <span>
#include <vector>

#include "models/bpe/merge_table.h"

namespace scitok {

// One bit for each pair of tokens: whether merging their text joins something across their border.
class PairTable {
 public:
  // The table for this many tokens takes 8 MB.
  static constexpr size_t kMostTokens = 8192;

  // `origins` is by id: the merge that makes the token, or a default one. They must be in a proper order.
  explicit PairTable(std::span<const Merge> origins);

  [[nodiscard]] bool join(Id left, Id right) const {
    const uint32_t column = columns_[right];
    return ((bits_[(left * rowSize_) + (column / 32)] >> (column % 32)) & 1) != 0;
  }

 private:
  void setBits(Id left, Span columns);

  size_t rowSize_;
  std::vector<uint16_t> columns_;
  std::vector<uint32_t> bits_;
};

}  // namespace scitok
