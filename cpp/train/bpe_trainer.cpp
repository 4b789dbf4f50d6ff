#include "train/bpe_trainer.h"

#include <algorithm>

namespace scitok::train {
namespace {

constexpr uint32_t kMinCount = 2;

constexpr uint64_t keyOf(uint32_t left, uint32_t right) { return (uint64_t{left} << 32) | right; }
constexpr Merge mergeOf(uint64_t key) {
  return {static_cast<uint32_t>(key >> 32), static_cast<uint32_t>(key)};
}

}  // namespace

void BpeTrainer::Side::count(uint32_t token) {
  if (token != kBoundary && counts[token]++ == 0) seen.push_back(token);
}

void BpeTrainer::Side::clear() {
  for (const uint32_t token : seen) counts[token] = 0;
  seen.clear();
}

BpeTrainer::BpeTrainer(Corpus corpus)
    : symbols_(std::move(corpus.symbols)),
      lengths_(corpus.alphabet.size(), 1),
      pairs_(corpus.alphabet.size()),
      tokenCount_(symbols_.size() - std::ranges::count(symbols_, kBoundary)) {
  countLetterPairs();
}

void BpeTrainer::countLetterPairs() {
  const size_t size = lengths_.size();
  const auto cellAt = [&](size_t place) { return (symbols_[place] * size) + symbols_[place + 1]; };
  std::vector<uint32_t> cells(size * size);
  for (size_t place = 0; place + 1 < symbols_.size(); ++place) ++cells[cellAt(place)];

  // From here on a cell holds the index of its pair's list, or 0 if it gets none.
  std::vector<std::vector<uint32_t>> lists(1);
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    const uint32_t count = std::exchange(cells[cell], 0);
    if (count < kMinCount || cell / size == kBoundary || cell % size == kBoundary) continue;
    cells[cell] = lists.size();
    lists.emplace_back().reserve(count);
  }
  for (size_t place = 0; place + 1 < symbols_.size(); ++place) {
    if (const uint32_t list = cells[cellAt(place)]; list != 0) lists[list].push_back(place);
  }
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] != 0) addPair(keyOf(cell / size, cell % size), std::move(lists[cells[cell]]));
  }
}

bool BpeTrainer::advance(size_t mergeCount, size_t effort) {
  for (size_t visited = 0; merges_.size() < mergeCount;) {
    if (visited >= effort) return true;
    Pair* const best = takeBest();
    if (best == nullptr) break;
    const Merge merge = mergeOf(best->key);
    std::vector<uint32_t> places = std::move(best->places);
    best->count = 0;
    visited += places.size();

    merges_.push_back(merge);
    lengths_.push_back(lengths_[merge.left] + lengths_[merge.right]);
    pairs_.emplace_back();
    join(merge, places);
    recount(merge, places);
    tokenCount_ -= places.size();
  }
  return false;
}

BpeTrainer::Pair* BpeTrainer::takeBest() {
  while (!candidates_.empty()) {
    const Candidate top = candidates_.top();
    candidates_.pop();
    Pair* const pair = find(top.key);
    if (pair->count == top.count) return pair;
    if (pair->count >= kMinCount) candidates_.push({top.key, pair->count});
  }
  return nullptr;
}

// Writes the newest token wherever the pair still stands. Keeps only those places, and notes their
// neighbours.
void BpeTrainer::join(Merge merge, std::vector<uint32_t>& places) {
  const uint32_t token = lengths_.size() - 1;
  const uint32_t leftLength = lengths_[merge.left];
  const uint32_t length = lengths_[token];
  neighbours_.resize(places.size());
  size_t joined = 0;
  for (const uint32_t place : places) {
    uint32_t* const slots = &symbols_[place];
    if (slots[0] != merge.left || slots[leftLength] != merge.right) continue;
    // The right half's first slot is overwritten too, which shows its places to be stale.
    slots[0] = slots[leftLength] = slots[length - 1] = token;
    const uint32_t before = symbols_[place - 1];
    // Two new tokens side by side are one pair, which the second accounts for.
    if (before == token) neighbours_[joined - 1].after = kBoundary;
    neighbours_[joined] = {before, slots[length]};
    places[joined++] = place;
  }
  places.resize(joined);
}

// Replaces the pairs that each half formed with its neighbours by those that the newest token forms.
void BpeTrainer::recount(Merge merge, std::span<const uint32_t> places) {
  const uint32_t token = lengths_.size() - 1;
  for (Side* side : {&before_, &after_}) {
    side->counts.resize(token + 1);
    side->places.resize(token + 1);
  }
  for (size_t i = 0; i < places.size(); ++i) {
    before_.count(neighbours_[i].before);
    after_.count(neighbours_[i].after);
  }
  for (Side* side : {&before_, &after_}) {
    std::ranges::sort(side->seen);
    for (const uint32_t other : side->seen) {
      if (side->counts[other] >= kMinCount) side->places[other].reserve(side->counts[other]);
    }
  }
  for (size_t i = 0; i < places.size(); ++i) {
    const auto [before, after] = neighbours_[i];
    if (before_.counts[before] >= kMinCount) before_.places[before].push_back(places[i] - lengths_[before]);
    if (after_.counts[after] >= kMinCount) after_.places[after].push_back(places[i]);
  }

  // Pairs are added by key: (older, token), then (token, older), and last (token, token).
  for (const uint32_t before : before_.seen) {
    lower(keyOf(before == token ? merge.right : before, merge.left), before_.counts[before]);
    if (before != token) addPair(keyOf(before, token), std::move(before_.places[before]));
  }
  for (const uint32_t after : after_.seen) {
    lower(keyOf(merge.right, after), after_.counts[after]);
    addPair(keyOf(token, after), std::move(after_.places[after]));
  }
  addPair(keyOf(token, token), std::move(before_.places[token]));
  pairs_[token].shrink_to_fit();
  before_.clear();
  after_.clear();
}

// A pair that is too rare now will always be, and is not kept.
void BpeTrainer::addPair(uint64_t key, std::vector<uint32_t>&& places) {
  const uint32_t count = places.size();
  if (count < kMinCount) return;
  pairsWith(key).push_back({key, count, std::move(places)});
  candidates_.push({key, count});
}

void BpeTrainer::lower(uint64_t key, uint32_t count) {
  Pair* const pair = find(key);
  if (pair == nullptr || pair->count < kMinCount) return;
  pair->count -= count;
  if (pair->count < kMinCount) pair->places = std::vector<uint32_t>();
}

std::vector<BpeTrainer::Pair>& BpeTrainer::pairsWith(uint64_t key) {
  const auto [left, right] = mergeOf(key);
  return pairs_[std::max(left, right)];
}

BpeTrainer::Pair* BpeTrainer::find(uint64_t key) {
  std::vector<Pair>& pairs = pairsWith(key);
  const auto found = std::ranges::lower_bound(pairs, key, {}, &Pair::key);
  return found != pairs.end() && found->key == key ? &*found : nullptr;
}

}  // namespace scitok::train
