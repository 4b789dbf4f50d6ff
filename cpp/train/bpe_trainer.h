#pragma once

#include <queue>
#include <span>
#include <vector>

#include "train/corpus.h"

namespace scitok::train {

struct Merge {
  uint32_t left;
  uint32_t right;
};

// Learns the merges of Hugging Face's BpeTrainer with min_frequency=2. Pairs are counted with overlaps, the
// highest count wins, and a tie goes to the smallest (left, right). Each merge makes the next token.
//
// A merge visits only the places where its pair has stood, and each place that it joins adds two more. So all
// merges together visit at most three places for a letter, however long the words are. Two facts keep the
// rest simple:
//
// - All places of a pair arise at once, with the newer of its tokens. Its list is written once, in order, and
//   its count can only fall. Places that have gone stale are skipped when the list is used.
// - Text that no merge has joined to its surroundings is merged as it would be alone. So no two merges spell
//   the same token, and the trainer needs no strings.
class BpeTrainer {
 public:
  // It begins with a table of all pairs of letters, so the alphabet should be a few thousand at most.
  explicit BpeTrainer(Corpus corpus);

  // Merges until there are `mergeCount` merges, or about `effort` places have been visited. Returns whether
  // there is more to do.
  bool advance(size_t mergeCount, size_t effort);

  [[nodiscard]] std::span<const Merge> merges() const { return merges_; }
  // How many tokens the corpus is now.
  [[nodiscard]] uint32_t tokenCount() const { return tokenCount_; }

 private:
  struct Pair {
    uint64_t key;
    uint32_t count;
    // Where the left token starts, in rising order.
    std::vector<uint32_t> places;
  };

  // Its count may be out of date, but is never too low.
  struct Candidate {
    uint64_t key;
    uint32_t count;

    bool operator<(const Candidate& other) const {
      return count != other.count ? count < other.count : key > other.key;
    }
  };

  // The tokens beside a place that has just been merged.
  struct Neighbours {
    uint32_t before;
    uint32_t after;
  };

  // For one side of a new token: how often each token stands there, and the list of the pair that they form.
  struct Side {
    void count(uint32_t token);
    void clear();

    std::vector<uint32_t> counts;
    std::vector<std::vector<uint32_t>> places;
    std::vector<uint32_t> seen;
  };

  void countLetterPairs();
  Pair* takeBest();
  void join(Merge merge, std::vector<uint32_t>& places);
  void recount(Merge merge, std::span<const uint32_t> places);
  void addPair(uint64_t key, std::vector<uint32_t>&& places);
  void lower(uint64_t key, uint32_t count);
  std::vector<Pair>& pairsWith(uint64_t key);
  Pair* find(uint64_t key);

  // A token's number is in its first and last slot, so both its neighbours are one step away.
  Buffer<uint32_t> symbols_;
  // In letters, for each token.
  std::vector<uint32_t> lengths_;
  // For each token, the pairs in which it is the newer one, by key.
  std::vector<std::vector<Pair>> pairs_;
  std::priority_queue<Candidate> candidates_;
  std::vector<Merge> merges_;
  uint32_t tokenCount_ = 0;

  Buffer<Neighbours> neighbours_;
  Side before_;
  Side after_;
};

}  // namespace scitok::train
