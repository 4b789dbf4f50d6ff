#include "models/bpe/backtracker.h"

#include "core/utf8.h"

namespace scitok {

std::unique_ptr<Backtracker> Backtracker::over(std::span<const std::string> texts, const MergeTable& table,
                                               bool unitIsByte) {
  std::vector<Entry> entries(texts.size());
  std::vector<uint8_t> made(texts.size());
  std::vector<Id> order;
  for (Id id = 0; static_cast<size_t>(id) < texts.size(); ++id) {
    if ((unitIsByte ? texts[id].size() : utf8::length(texts[id])) != 1) continue;
    made[id] = 1;
    order.push_back(id);
  }
  uint32_t age = 0;
  uint32_t lastRank = Merge::kNever;
  for (const auto [left, right, result, rank] : table.merges()) {
    if (made[left] == 0 || made[right] == 0 || made[result] != 0 || rank == lastRank) return nullptr;
    if (texts[result].size() > limits::kTokenBytes) return nullptr;
    lastRank = rank;
    ++age;
    made[result] = 1;
    entries[result] = {.left = left,
                       .right = right,
                       .age = age,
                       .lastTaken = std::min(entries[right].lastTaken, Lookahead::narrow(rank))};
    order.push_back(result);
  }
  return std::unique_ptr<Backtracker>(new Backtracker(table, std::move(entries), texts, order));
}

Backtracker::Backtracker(const MergeTable& table, std::vector<Entry> entries,
                         std::span<const std::string> texts, std::span<const Id> order)
    : table_(table),
      entries_(std::move(entries)),
      tokens_(reachable(texts, order)),
      trie_(*tokens_),
      lookahead_(texts, table.merges()) {
  for (const Id id : order) {
    const std::string_view text = texts[id];
    entries_[id].size = text.size();
    entries_[id].shorter = trie_.longest(text.substr(0, text.size() - 1)).id;
  }
}

// A token can be in the list of merges and yet never come out, as an earlier merge crosses its middle.
TokenMap Backtracker::reachable(std::span<const std::string> texts, std::span<const Id> order) const {
  TokenMap tokens;
  std::vector<uint8_t> reached(texts.size());
  for (const Id id : order) {
    const Entry& entry = entries_[id];
    const bool isReached = entry.age == 0 || (reached[entry.left] != 0 && reached[entry.right] != 0 &&
                                              stayApart(entry.left, entry.right, entry.age - 1));
    if (!isReached) continue;
    reached[id] = 1;
    tokens.set(texts[id], id);
  }
  return tokens;
}

std::vector<Merge> Backtracker::origins() const {
  std::vector<Merge> merges(entries_.size());
  for (Id id = 0; static_cast<size_t>(id) < entries_.size(); ++id) {
    if (const Entry& entry = entries_[id]; entry.age > 0)
      merges[id] = {entry.left, entry.right, id, entry.age - 1};
  }
  return merges;
}

// Undoes the merges at the border, latest first. Each pair that met there must have lost to the merge undone.
bool Backtracker::stayApart(Id left, Id right, uint32_t limit) const {
  while (!table_.isAmongFirst(left, right, limit)) {
    const Entry& before = entries_[left];
    const Entry& after = entries_[right];
    if ((before.age | after.age) == 0) return true;
    const bool undoesLeft = before.age > after.age;
    // At equal rank the pair on the border goes before the right token's own, being further left.
    limit = std::max(before.age, after.age) - (undoesLeft ? 1 : 0);
    // Masks, as a branch here is a coin toss.
    const Id mask = -static_cast<Id>(undoesLeft);
    left ^= (left ^ before.right) & mask;
    right ^= (right ^ after.left) & ~mask;
  }
  return false;
}

[[gnu::always_inline]] inline Trie::Match Backtracker::candidate(std::string_view text, size_t at,
                                                                 Trie::Match tried) const {
  if (firstTokens_) {
    if (const auto match = firstTokens_->longest(text, at, tried.id == kNoId ? UINT32_MAX : tried.size - 1))
      return *match;
  }
  Id id = tried.id == kNoId ? trie_.longest(slice(text, at, text.size())).id : entries_[tried.id].shorter;
  for (; id != kNoId; id = entries_[id].shorter) {
    const Entry& entry = entries_[id];
    if (!lookahead_.rulesOut(text, at + entry.size, entry.lastTaken)) return {id, entry.size};
  }
  return {};
}

bool Backtracker::search(std::string_view text, Buffer<Id>& ids) const {
  const size_t first = ids.size();
  Id previous = kNoId;
  Trie::Match token;
  for (size_t at = 0; at < text.size();) {
    token = candidate(text, at, token);
    if (token.id == kNoId) {  // a dead end: take the last token back
      if (previous == kNoId) return false;
      token = {previous, entries_[previous].size};
      at -= token.size;
      ids.resize(ids.size() - 1);
      previous = ids.size() > first ? ids.back() : kNoId;
    } else if (previous == kNoId ||
               (pairs_ ? !pairs_->join(previous, token.id) : stayApart(previous, token.id))) {
      ids.push(previous = token.id);
      at += std::exchange(token, {}).size;
    }
  }
  return true;
}

void Backtracker::buildTables() {
  const std::optional<TokenMap> tokens = std::exchange(tokens_, std::nullopt);
  if (!tokens) return;
  if (entries_.size() <= PairTable::kMostTokens)
    firstTokens_ = FirstTokens::over(*tokens, pairs_.emplace(origins()));
  if (!firstTokens_) sieve_ = Sieve::over(*tokens, trie_);
}

bool Backtracker::encode(const Segment& word, TokenSink& sink) {
  constexpr size_t kLettersBeforeTables = 1 << 15;
  lettersSeen_ += word.size();
  if (tokens_ && lettersSeen_ >= kLettersBeforeTables) buildTables();
  const size_t first = sink.ids.size();
  const bool found = (sieve_ && sieve_->encode(word.text, sink.ids)) || search(word.text, sink.ids);
  if (!found || !sink.keepsOffsets) return found;

  size_t start = 0;
  for (const Id id : sink.ids.from(first)) {
    sink.spans.push(word.span(start, start + entries_[id].size));
    start += entries_[id].size;
  }
  return true;
}

}  // namespace scitok
