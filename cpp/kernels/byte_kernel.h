#pragma once

#include <array>
#include <string_view>

#include "core/types.h"

namespace scitok {

// One id for each byte: bases and residues.
class ByteKernel {
 public:
  ByteKernel() { ids_.fill(kNoId); }

  // `byte` must be ASCII.
  void set(uint8_t byte, Id id);
  [[nodiscard]] Id idOf(uint8_t byte) const { return ids_[byte]; }

  // Writes ids up to the first byte that has none, and returns their number. `out` needs room for an id
  // for each byte of the text.
  size_t run(std::string_view text, Id* out) const;
  // Writes each id as one byte. False unless each byte of the text is a letter whose id is under 255.
  bool runNarrow(std::string_view text, uint8_t* out) const;

 private:
  static constexpr uint8_t kFirstLetter = 0x40;

  std::array<Id, 256> ids_{};
  // For the 64 bytes that hold the letters: the id less `base_`, plus one; 0 if it is absent or far off.
  std::array<uint8_t, 64> letters_{};
  Id base_ = kNoId;
};

}  // namespace scitok
