#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "core/short_key.h"
#include "core/trie.h"
#include "models/bpe/pair_table.h"

namespace scitok {

// For each eight bases, the tokens with which the encoding of a text that starts so can start. Those are few,
// and one look-up finds them, so the search in DNA walks no trie and meets a third of the dead ends.
class FirstTokens {
 public:
  // Nothing, unless most tokens are DNA. `tokens` are those that merging can reach.
  static std::optional<FirstTokens> over(const TokenMap& tokens, const PairTable& pairs);

  // The longest such token at `at` that has at most `most` letters; its id is kNoId if there is none.
  // Nothing, if the table does not know: near the end, at another letter, or where a token of more bases may
  // start.
  [[nodiscard]] std::optional<Trie::Match> longest(std::string_view text, size_t at, uint32_t most) const {
    if (at + kSize > text.size()) return std::nullopt;
    constexpr uint64_t kEach = 0x0101010101010101U;
    const auto bytes = loadBytes<uint64_t>(text, at);
    const uint64_t codes = (bytes >> 1) & (3 * kEach);
    // A, C and G are 'A' plus twice their code, and T is 15 more.
    if (bytes != ('A' * kEach) + (2 * codes) + (15 * ((codes >> 1) & ~codes & kEach))) return std::nullopt;
    // The product has the codes of each four bytes side by side in the last of them.
    const uint64_t packed = codes * 0x01041040U;
    const uint32_t bases = ((packed >> 24) & 0xFF) | ((packed >> 48) & 0xFF00);
    const uint32_t sizes = sizes_[numberOf(bases, kSize)];
    if (sizes == 0) return std::nullopt;
    const uint32_t size = std::bit_width(sizes & ((1U << std::min(most, kSize)) - 1));
    return Trie::Match{ids_[numberOf(bases, size)], size};
  }

 private:
  static constexpr uint32_t kSize = 8;

  // Bases have two bits each, the first lowest. The number of the first `size` of them has a 1 above those.
  static uint32_t numberOf(uint32_t bases, uint32_t size) {
    const uint32_t top = 1U << (2 * size);
    return top | (bases & (top - 1));
  }

  FirstTokens(const TokenMap& tokens, const PairTable& pairs);
  void fillSizes(const std::vector<std::vector<Id>>& longer, const PairTable& pairs);

  // Both are by number. A table of pairs has so few tokens that their ids fit.
  std::vector<int16_t> ids_;
  std::vector<uint8_t> sizes_;  // bit i is for the token of i + 1 bases
};

}  // namespace scitok
