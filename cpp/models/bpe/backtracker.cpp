#include "models/bpe/backtracker.h"

#include "text/utf8.h"

namespace scitok {

std::unique_ptr<Backtracker> Backtracker::over(std::span<const std::string> texts,
                                               std::span<const Merge> merges, const MergeTable& table,
                                               bool unitIsByte) {
  std::vector<Lineage> lineages(texts.size());
  std::vector<uint8_t> made(texts.size());
  std::vector<Id> order;
  for (Id id = 0; static_cast<size_t>(id) < texts.size(); ++id) {
    if ((unitIsByte ? texts[id].size() : utf8::length(texts[id])) != 1) continue;
    made[id] = 1;
    order.push_back(id);
  }
  uint32_t age = 0;
  for (const Merge& merge : merges) {
    if (made[merge.left] == 0 || made[merge.right] == 0 || made[merge.result] != 0 || merge.rank < age)
      return nullptr;
    age = merge.rank + 1;
    made[merge.result] = 1;
    lineages[merge.result] = {merge.left, merge.right, age};
    order.push_back(merge.result);
  }
  return std::unique_ptr<Backtracker>(new Backtracker(table, std::move(lineages), texts, order));
}

Backtracker::Backtracker(const MergeTable& table, std::vector<Lineage> lineages,
                         std::span<const std::string> texts, std::span<const Id> order)
    : table_(table),
      lineages_(std::move(lineages)),
      trie_(reachable(texts, order)),
      candidates_(texts.size()) {
  for (const Id id : order) {
    const std::string_view text = texts[id];
    candidates_[id] = {static_cast<uint32_t>(text.size()), trie_.longest(text.substr(0, text.size() - 1)).id};
  }
}

// A token can be in the list of merges and yet never come out, as an earlier merge crosses its middle.
TokenMap Backtracker::reachable(std::span<const std::string> texts, std::span<const Id> order) const {
  TokenMap tokens;
  std::vector<uint8_t> reached(texts.size());
  for (const Id id : order) {
    const auto [left, right, age] = lineages_[id];
    if (age > 0 && (reached[left] == 0 || reached[right] == 0 || !stayApart(left, right, age - 1))) continue;
    reached[id] = 1;
    tokens.set(texts[id], id);
  }
  return tokens;
}

// Undoes the merges at the border, latest first. Each pair that met there must have lost to the merge undone.
bool Backtracker::stayApart(Id left, Id right, uint32_t limit) const {
  while (table_.find(left, right).rank >= limit) {
    const Lineage& before = lineages_[left];
    const Lineage& after = lineages_[right];
    if (before.age > after.age) {
      limit = before.age - 1;
      left = before.right;
    } else if (after.age > 0) {
      limit = after.age;  // at equal rank the pair on the border goes first, being further left
      right = after.left;
    } else {
      return true;
    }
  }
  return false;
}

bool Backtracker::canFollow(Id left, Id right) const {
  if (verdicts_.empty()) return stayApart(left, right);
  const size_t pair = (left * candidates_.size()) + right;
  const unsigned shift = 2 * (pair % 4);
  uint8_t& verdicts = verdicts_[pair / 4];
  if (((verdicts >> shift) & 1) == 0) verdicts |= (stayApart(left, right) ? 3 : 1) << shift;
  return ((verdicts >> shift) & 2) != 0;
}

bool Backtracker::encode(const Piece& word, TokenSink& sink) const {
  constexpr size_t kSmallVocabulary = 4608;
  constexpr size_t kLongWord = 1000;
  const std::string_view text = word.text;
  if (verdicts_.empty() && text.size() >= kLongWord && candidates_.size() <= kSmallVocabulary) {
    verdicts_.resize((candidates_.size() * candidates_.size() / 4) + 1);
  }

  Buffer<Id>& ids = sink.ids;
  const size_t first = ids.size();
  Id previous = kNoId;
  Id candidate = trie_.longest(text).id;
  for (size_t at = 0; at < text.size();) {
    if (candidate == kNoId) {  // a dead end: take the last token back
      if (previous == kNoId) return false;
      at -= candidates_[previous].size;
      candidate = candidates_[previous].shorter;
      ids.resize(ids.size() - 1);
      previous = ids.size() > first ? ids.back() : kNoId;
    } else if (previous == kNoId || canFollow(previous, candidate)) {
      ids.push(previous = candidate);
      at += candidates_[candidate].size;
      candidate = trie_.longest(slice(text, at, text.size())).id;
    } else {
      candidate = candidates_[candidate].shorter;
    }
  }

  if (!sink.tracking) return true;
  size_t start = 0;
  for (const Id id : ids.from(first)) {
    sink.spans.push(word.span(start, start + candidates_[id].size));
    start += candidates_[id].size;
  }
  return true;
}

}  // namespace scitok
