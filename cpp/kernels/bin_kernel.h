#pragma once

#include <span>
#include <vector>

#include "core/types.h"

namespace scitok {

// The bin of each value: NumPy's `digitize(value / factor, linspace(min, max, bins))`, and 0 for exactly 0.
class BinKernel {
 public:
  struct Bin {
    Id id;
    bool inRange;
  };

  // Requires bins >= 1, min < max and factor > 0, all finite.
  [[gnu::cold]] BinKernel(size_t bins, double min, double max, double factor);

  // The definition. A float is divided as a float, as in NumPy.
  template <typename Value>
  [[nodiscard]] Bin binOf(Value value) const;

  // Writes ids up to the first group of four that holds a value out of range, or so near an edge that
  // rounding could matter. Returns their number.
  template <typename Value>
  size_t run(std::span<const Value> values, Id* out) const;

  // In the unit of the input.
  [[nodiscard]] std::span<const double> edges() const { return inputEdges_; }

 private:
  std::vector<double> edges_;
  std::vector<double> inputEdges_;
  double factor_;
  // `value * scale_ + shift_` is about the id, with the way to the next edge as its fraction.
  float scale_;
  float shift_;
  // How far that estimate must be from a whole number to be trusted.
  float margin_;
  // Under this size a value may become 0 when divided.
  float tiny_;
};

}  // namespace scitok
