#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/token_sink.h"
#include "core/trie.h"
#include "models/bpe/merge_table.h"

namespace scitok {

// BPE in linear time, by the method of GitHub's `bpe` crate. A list of tokens is the encoding of its text
// exactly if each two neighbours are the encoding of theirs. So the encoder searches for such a list, longest
// token first. As every prefix has one encoding, the search reaches no position twice.
class Backtracker {
 public:
  // Null unless the merges are in a proper order: each token is made by one merge, after its two halves.
  // `texts` is by id. With `unitIsByte` merging starts from bytes, else from characters.
  static std::unique_ptr<Backtracker> over(std::span<const std::string> texts, std::span<const Merge> merges,
                                           const MergeTable& table, bool unitIsByte);

  // Pushes nothing and returns false if the word has a character that is not a token.
  bool encode(const Piece& word, TokenSink& sink) const;

 private:
  struct Lineage {
    Id left = kNoId;
    Id right = kNoId;
    uint32_t age = 0;  // its merge's rank plus one; 0 for a letter
  };
  struct Candidate {
    uint32_t size = 0;
    Id shorter = kNoId;  // the longest token that is a proper prefix of this one
  };

  Backtracker(const MergeTable& table, std::vector<Lineage> lineages, std::span<const std::string> texts,
              std::span<const Id> order);

  // Whether merging the text of both never joins anything across their border at a rank under `limit`.
  [[nodiscard]] bool stayApart(Id left, Id right, uint32_t limit = Merge::kNever) const;
  [[nodiscard]] bool canFollow(Id left, Id right) const;
  [[nodiscard]] TokenMap reachable(std::span<const std::string> texts, std::span<const Id> order) const;

  const MergeTable& table_;
  std::vector<Lineage> lineages_;
  Trie trie_;
  std::vector<Candidate> candidates_;
  // For a small vocabulary, two bits for each pair: whether `stayApart` was asked, and its answer.
  mutable std::vector<uint8_t> verdicts_;
};

}  // namespace scitok
