#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/buffer.h"
#include "core/trie.h"

namespace scitok {

// BPE for proteins, on eight letters at once and with no search.
//
// Let the merges be in a proper order. A token whose text stands somewhere is then made there exactly if no
// earlier token that is made crosses one of its ends; earlier means by rank, and then further left. So the
// sieve looks up all tokens at all places, and notes at each border between two letters the earliest token
// across it. Each sweep decides anew from those notes which tokens are made, and gets at least the earliest
// wrong one right. Once a sweep changes nothing, all are right, and the word is cut at the borders that
// nothing crosses.
class Sieve {
 public:
  // The most letters of a token that has a place in the table. Longer ones are found in the trie.
  static constexpr size_t kShort = 4;

  // Nothing, unless most tokens are short strings of the same few letters. `tokens` are those that merging
  // can reach, in the order in which it makes them, and `trie` holds the same. The sieve must not outlive the
  // trie.
  static std::optional<Sieve> over(const TokenMap& tokens, const Trie& trie);

  // Appends the ids, or else nothing: it declines a word that has another letter, is very long, or has a long
  // repeat, of which each sweep would settle only one token.
  bool encode(std::string_view word, Buffer<Id>& ids) const;

 private:
  // The higher, the earlier a token is made. 0 is no token.
  using Priority = uint16_t;
  // The letters count from 1, so that read as digits they give strings of all lengths different numbers.
  using Digits = std::array<uint8_t, 256>;
  struct Notes;

  Sieve(const TokenMap& tokens, const Trie& trie, const Digits& digits);

  bool findTokens(std::string_view word, Notes& notes) const;
  void findLongTokens(std::string_view word, size_t start, Notes& notes) const;

  const Trie* trie_;
  Digits digits_;
  std::vector<Priority> byNumber_;  // of the short tokens
  std::vector<uint32_t>
      beginsLong_;  // a bit for each number of `kShort + 1` digits, which a few others share
  std::vector<Priority> byId_;
  std::vector<Id> ids_;  // by priority
};

}  // namespace scitok
