#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace scitok {

// A set of bytes that is searched for sixteen at a time. Bytes over 127 are all in it, or none is.
class ByteSet {
 public:
  ByteSet() = default;
  explicit ByteSet(std::string_view bytes);

  void add(uint8_t byte);
  void addRange(uint8_t first, uint8_t last);
  [[nodiscard]] bool has(uint8_t byte) const {
    return byte < 128 ? ((rows_[byte % 16] >> (byte / 16)) & 1) != 0 : nonAscii_;
  }

  // The first member at or after `from`, or the end of the text.
  [[nodiscard]] size_t find(std::string_view text, size_t from) const;

 private:
  [[nodiscard]] size_t skipOutsideRange(std::string_view text, size_t from) const;

  std::array<uint8_t, 16> rows_{};  // by a byte's low half, a bit for each high half
  bool nonAscii_ = false;
  uint8_t lowest_ = 255;
  uint8_t highest_ = 0;
};

}  // namespace scitok
