#include "cells/quantile_bins.h"

#include <algorithm>
#include <cmath>

namespace scitok::cells {

// Each step rounds as `numpy.quantile` does on float32, since a value that lies on an edge must compare equal
// to it.
void QuantileBins::fit(std::span<const double> values, std::span<const uint32_t> falling) {
  const size_t last = falling.size() - 1;
  const auto rising = [&](size_t i) { return static_cast<float>(values[falling[last - std::min(i, last)]]); };
  const double step = 1.0 / static_cast<double>(edges_.size() - 1);
  for (size_t i = 0; i < edges_.size(); ++i) {
    const double quantile = i + 1 == edges_.size() ? 1.0 : static_cast<double>(i) * step;
    const double place = static_cast<double>(last) * quantile;
    const auto below = static_cast<size_t>(place);
    const double part = place - static_cast<double>(below);
    const float low = rising(below);
    const float high = rising(below + 1);
    const double gap = high - low;
    edges_[i] = part < 0.5 ? low + (gap * part) : high - (gap * (1 - part));
  }
}

int32_t QuantileBins::binOf(double value, Draws& draws) const {
  const auto equal = std::ranges::equal_range(edges_, static_cast<double>(static_cast<float>(value)));
  const auto under = static_cast<double>(equal.begin() - edges_.begin());
  const auto upTo = static_cast<double>(equal.end() - edges_.begin());
  return static_cast<int32_t>(std::ceil(upTo + (draws.uniform() * (under - upTo))));
}

}  // namespace scitok::cells
