#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/token_map.h"

namespace scitok {

// One id for each window of k bases.
class KmerKernel {
 public:
  static constexpr size_t kLongest = 8;

  // Nothing, unless the tokens hold every k-mer over ACGT, or over ACGU.
  [[gnu::cold]] static std::optional<KmerKernel> over(const TokenMap& tokens, size_t k);

  // Bits 1 and 2 of a letter tell the four bases apart.
  static size_t codeOf(uint8_t base) { return (base >> 1) & 3; }

  [[nodiscard]] size_t k() const { return k_; }
  [[nodiscard]] bool isBase(uint8_t byte) const { return bases_[codeOf(byte)] == byte; }
  [[nodiscard]] bool isKmer(std::string_view text) const;

  // Writes the ids of the windows at 0, `step`, twice that and so on, up to the first that is cut short
  // or holds anything but the four bases. Returns their number. `step` is at most k, and `out` needs
  // room for `text.size() / step` ids.
  size_t run(std::string_view text, size_t step, Id* out) const;

 private:
  KmerKernel(std::string_view alphabet, size_t k);
  // As `run`, for codons whose ids fit a byte, sixteen at a time.
  size_t runCodons(std::string_view text, Id* out) const;

  size_t k_;
  std::array<uint8_t, 16> bases_{};  // by code
  // By the codes of a window's bases, the first in the lowest bits.
  std::vector<Id> ids_;
  std::array<uint8_t, 64> codonIds_{};
  bool hasCodonIds_ = false;
};

}  // namespace scitok
