#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/types.h"

namespace scitok {

template <typename T>
T loadBytes(std::string_view bytes, size_t at) {
  T value;
  std::memcpy(&value, &bytes[at], sizeof value);
  return value;
}

// The two ends of a string, read without a loop. With the length, they identify a string of up to 16 bytes.
struct ShortKey {
  static constexpr size_t kLongest = 16;

  ShortKey() = default;
  explicit ShortKey(std::string_view text) {
    const size_t size = text.size();
    if (size >= 8) {
      front = loadBytes<uint64_t>(text, 0);
      back = loadBytes<uint64_t>(text, size - 8);
    } else if (size >= 4) {
      front = loadBytes<uint32_t>(text, 0);
      back = loadBytes<uint32_t>(text, size - 4);
    } else if (size > 0) {
      front = byteAt(text, 0) | (byteAt(text, size / 2) << 8) | (byteAt(text, size - 1) << 16);
    }
  }

  static uint64_t mix(uint64_t value) {
    value *= 0x9E3779B97F4A7C15U;
    return value ^ (value >> 32);
  }
  [[nodiscard]] uint32_t hash(uint64_t seed) const { return mix(mix(front ^ mix(seed)) + back) >> 32; }
  bool operator==(const ShortKey&) const = default;

  uint64_t front = 0;
  uint64_t back = 0;
};

}  // namespace scitok
