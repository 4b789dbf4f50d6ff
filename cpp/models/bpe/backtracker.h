#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/token_sink.h"
#include "core/trie.h"
#include "models/bpe/first_tokens.h"
#include "models/bpe/lookahead.h"
#include "models/bpe/merge_table.h"
#include "models/bpe/pair_table.h"
#include "models/bpe/sieve.h"

namespace scitok {

// BPE in linear time, by the method of GitHub's `bpe` crate. A list of tokens is the encoding of its text
// exactly if each two neighbours are the encoding of theirs. So the encoder searches for such a list, longest
// token first. As every prefix has one encoding, the search reaches no position twice.
class Backtracker {
 public:
  // Null unless the merges are in a proper order: each token is made by one merge, after its two halves.
  // Null too if a token is too long to search for.
  // `texts` is by id. With `unitIsByte` merging starts from bytes, else from characters.
  static std::unique_ptr<Backtracker> over(std::span<const std::string> texts, const MergeTable& table,
                                           bool unitIsByte);

  // Pushes nothing and returns false if the word has a character that is not a token.
  bool encode(const Segment& word, TokenSink& sink);
  // Builds those of the quicker tables that suit the vocabulary. That takes milliseconds, so `encode` calls
  // it only when it has seen enough text.
  void buildTables();

 private:
  // All that the search reads of a token, in one place, since it waits mostly for memory.
  struct Entry {
    Id left = kNoId;
    Id right = kNoId;
    uint32_t age = 0;    // its merge's place in the list plus one; 0 for a letter
    Id shorter = kNoId;  // the longest token that is a proper prefix of this one
    uint16_t size = 0;
    Lookahead::Rank lastTaken = Lookahead::kLate;
  };

  Backtracker(const MergeTable& table, std::vector<Entry> entries, std::span<const std::string> texts,
              std::span<const Id> order);

  // Whether merging the text of both never joins anything across their border by one of the first `limit`
  // merges.
  [[nodiscard]] bool stayApart(Id left, Id right, uint32_t limit = MergeTable::kEnd) const;
  [[nodiscard]] TokenMap reachable(std::span<const std::string> texts, std::span<const Id> order) const;
  [[nodiscard]] std::vector<Merge> origins() const;
  // The longest token at `at` that is worth trying, of those shorter than `tried` unless that is kNoId.
  [[nodiscard]] Trie::Match candidate(std::string_view text, size_t at, Trie::Match tried) const;
  bool search(std::string_view text, Buffer<Id>& ids) const;

  const MergeTable& table_;
  std::vector<Entry> entries_;
  std::optional<TokenMap> tokens_;  // those that merging can reach, until the tables are built
  Trie trie_;
  Lookahead lookahead_;
  size_t lettersSeen_ = 0;
  std::optional<PairTable> pairs_;  // every answer of `stayApart`
  std::optional<FirstTokens> firstTokens_;
  std::optional<Sieve> sieve_;
};

}  // namespace scitok
