#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace scitok::cells {

// A stable sort by falling score. It keeps its buffers from one cell to the next.
class Ranker {
 public:
  // `order` holds indices of `scores`, none of which is NaN or negative zero.
  void rank(std::span<uint32_t> order, std::span<const double> scores);

 private:
  std::vector<uint64_t> items_;  // a key in the high half, and an index in the low
  std::vector<uint64_t> spare_;
};

}  // namespace scitok::cells
