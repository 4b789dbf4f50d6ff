#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace scitok {

using Id = int32_t;
inline constexpr Id kNoId = -1;

// A half-open range of positions.
struct Span {
  uint32_t start = 0;
  uint32_t end = 0;

  [[nodiscard]] uint32_t size() const { return end - start; }
  [[nodiscard]] bool empty() const { return start == end; }
  bool operator==(const Span&) const = default;
};

inline Span spanOf(size_t start, size_t end) {
  return {static_cast<uint32_t>(start), static_cast<uint32_t>(end)};
}

inline uint8_t byteAt(std::string_view text, size_t at) { return static_cast<uint8_t>(text[at]); }

// As `substr`, with an end in place of a length, and without the range check that hot loops cannot afford.
inline std::string_view slice(std::string_view text, size_t start, size_t end) {
  return {text.data() + start, end - start};
}

// Valid UTF-8 on its way through a pipeline.
struct Segment {
  std::string_view text;
  // Where it lies in the text that the nearest normalizer wrote, or else in the input.
  uint32_t offset = 0;
  // How many of its bytes stem from the input's first character. Metaspace treats that segment apart.
  uint32_t firstCharacterSize = 0;

  [[nodiscard]] size_t size() const { return text.size(); }
  [[nodiscard]] Span span(size_t start, size_t end) const { return spanOf(offset + start, offset + end); }
  [[nodiscard]] Span span() const { return span(0, size()); }
  [[nodiscard]] Segment part(size_t start, size_t end) const {
    return {slice(text, start, end), static_cast<uint32_t>(offset + start),
            static_cast<uint32_t>(firstCharacterSize > start ? firstCharacterSize - start : 0)};
  }
};

}  // namespace scitok
