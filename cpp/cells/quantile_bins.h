#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cells/draws.h"

namespace scitok::cells {

// scGPT's bins, whose edges are evenly spaced quantiles of one cell's values.
class QuantileBins {
 public:
  // There are at least two edges. Bins run from 1 to their number.
  explicit QuantileBins(uint32_t edgeCount) : edges_(edgeCount) {}

  // `falling` lists the indices of `values`, which are not empty, from the highest value down.
  void fit(std::span<const double> values, std::span<const uint32_t> falling);

  // A value that equals several edges gets any of their bins, with equal chance. It takes one draw.
  int32_t binOf(double value, Draws& draws) const;

 private:
  std::vector<double> edges_;
};

}  // namespace scitok::cells
