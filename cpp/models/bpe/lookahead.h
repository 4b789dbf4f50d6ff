#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "models/bpe/merge_table.h"

namespace scitok {

// Tells from two letters of lookahead that a token cannot end here, because its last letter would have merged
// with the next one first. On a protein that spares backtracking two fifths of its work.
class Lookahead {
 public:
  // All later ranks count as one, which rules nothing out.
  using Rank = uint16_t;
  static constexpr Rank kLate = UINT16_MAX;
  static Rank narrow(uint32_t rank) { return std::min<uint32_t>(rank, kLate); }

  // `texts` is by id.
  Lookahead(std::span<const std::string> texts, std::span<const Merge> merges) : pairs_(size_t{256} * 256) {
    for (const Merge& merge : merges) {
      if (texts[merge.left].size() != 1) continue;
      Pair& pair = pairs_[indexOf(texts[merge.left][0], texts[merge.right][0])];
      if (texts[merge.right].size() == 1) pair.joined = narrow(merge.rank);
      pair.firstTaken = std::min(pair.firstTaken, narrow(merge.rank));
    }
  }

  // `lastTaken` is the rank at which the token's last letter joins the rest of it.
  [[nodiscard]] bool rulesOut(std::string_view text, size_t end, Rank lastTaken) const {
    if (end + 1 >= text.size()) return false;
    const Rank joined = pairs_[indexOf(text[end - 1], text[end])].joined;
    return joined < std::min<uint32_t>(lastTaken, pairs_[indexOf(text[end], text[end + 1])].firstTaken + 1);
  }

 private:
  struct Pair {
    Rank joined = kLate;      // when these two letters merge
    Rank firstTaken = kLate;  // the earliest merge of the first with a token that begins with the second
  };

  static size_t indexOf(uint8_t first, uint8_t second) { return (first * 256) + second; }

  std::vector<Pair> pairs_;
};

}  // namespace scitok
