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
  struct Item {
    uint32_t key;
    uint32_t index;
  };

  std::vector<Item> items_;
  std::vector<Item> spare_;
};

}  // namespace scitok::cells
