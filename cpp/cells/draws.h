#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <span>
#include <utility>

namespace scitok::cells {

// Random numbers as NumPy's `RandomState` makes them, so that a seed gives the authors' own draws.
class Draws {
 public:
  void seed(uint32_t value) { generator_.seed(value); }

  // In [0, 1), with 53 random bits.
  double uniform() {
    const uint32_t high = next() >> 5U;
    const uint32_t low = next() >> 6U;
    return ((high * 0x1p26) + low) * 0x1p-53;
  }

  template <typename T>
  void shuffle(std::span<T> items) {
    for (auto count = static_cast<uint32_t>(items.size()); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }

 private:
  uint32_t next() { return static_cast<uint32_t>(generator_()); }

  uint32_t below(uint32_t count) {
    const uint32_t mask = std::bit_ceil(count) - 1;
    for (;;)
      if (const uint32_t drawn = next() & mask; drawn < count) return drawn;
  }

  std::mt19937 generator_;
};

}  // namespace scitok::cells
