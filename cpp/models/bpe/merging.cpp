#include "models/bpe/merging.h"

#include <algorithm>
#include <functional>

namespace scitok {
namespace {

constexpr size_t kFewSymbols = 24;

void absorb(Symbol& left, const Symbol& right, Id result) {
  left = {result, {left.span.start, right.span.end}, left.unknown || right.unknown};
}

// For a word of prose, a scan for the best pair beats the upkeep of a heap.
void mergeByScan(const MergeTable& merges, Buffer<Symbol>& word) {
  constexpr uint64_t kNone = uint64_t{Merge::kNever} << 32;
  Symbol* const symbols = word.data();
  const size_t count = word.size();
  // For each symbol and the next: the rank of their merge over the first one's index, and its result.
  std::array<uint64_t, kFewSymbols> keys;
  std::array<Id, kFewSymbols> results;
  const auto lookUp = [&](size_t left, size_t right) {
    const Merge& merge = merges.find(symbols[left].id, symbols[right].id);
    keys[left] = (uint64_t{merge.rank} << 32) | left;
    results[left] = merge.result;
  };
  for (size_t at = 0; at + 1 < count; ++at) lookUp(at, at + 1);

  // Symbols stay in their places, and a bit says which are left.
  uint32_t standing = (1U << count) - 1;
  for (;;) {
    uint64_t best = kNone;
#pragma clang loop vectorize(disable)
    for (size_t at = 0; at + 1 < count; ++at) best = std::min(best, keys[at]);
    if (best == kNone) break;

    const auto at = static_cast<uint32_t>(best);
    const uint32_t before = standing & ((1U << at) - 1);
    const uint32_t gone = std::countr_zero(standing & (~1U << at));
    const uint32_t after = standing & (~1U << gone);
    absorb(symbols[at], symbols[gone], results[at]);
    standing ^= 1U << gone;
    keys[at] = keys[gone] = kNone;
    if (before != 0) lookUp(std::bit_width(before) - 1, at);
    if (after != 0) lookUp(at, std::countr_zero(after));
  }
  word.resize(std::popcount(standing));
  for (Symbol* out = symbols; standing != 0; standing &= standing - 1)
    *out++ = symbols[std::countr_zero(standing)];
}

void mergeByHeap(const MergeTable& merges, Buffer<Symbol>& symbols) {
  struct Links {
    uint32_t previous;
    uint32_t next;
  };
  const auto count = static_cast<uint32_t>(symbols.size());
  Scratch<Links> links;    // an index of `count` or more means that there is no neighbour
  Scratch<uint64_t> heap;  // a rank over the index of the left symbol
  const auto mergeAt = [&](uint32_t at) -> const Merge* {
    if (at >= count || links[at].next >= count || symbols[at].id == kNoId) return nullptr;
    const Merge& merge = merges.find(symbols[at].id, symbols[links[at].next].id);
    return merge.rank == Merge::kNever ? nullptr : &merge;
  };
  const auto offer = [&](uint32_t at) {
    if (const Merge* merge = mergeAt(at)) {
      heap.push((uint64_t{merge->rank} << 32) | at);
      std::ranges::push_heap(heap, std::greater());
    }
  };

  for (uint32_t at = 0; at < count; ++at) links.push({at - 1, at + 1});
  for (uint32_t at = 0; at < count; ++at) offer(at);
  while (!heap.empty()) {
    const uint64_t best = heap[0];
    std::ranges::pop_heap(heap, std::greater());
    heap.resize(heap.size() - 1);
    const auto at = static_cast<uint32_t>(best);
    const Merge* merge = mergeAt(at);
    if (merge == nullptr || merge->rank != best >> 32) continue;  // a neighbour has changed since

    const uint32_t gone = links[at].next;
    absorb(symbols[at], symbols[gone], merge->result);
    symbols[gone].id = kNoId;
    links[at].next = links[gone].next;
    if (links[at].next < count) links[links[at].next].previous = at;
    offer(links[at].previous);
    offer(at);
  }
  symbols.resize(symbols.size() - std::ranges::remove(symbols, kNoId, &Symbol::id).size());
}

// A list of tokens is the encoding of its text if each two neighbours are neighbours in some encoding. So
// each window starts with a token of the one before, and must give that token again. If one does not, text
// far ahead has a say: nothing is changed, and false is returned.
bool mergeByWindows(const MergeTable& merges, Buffer<Symbol>& symbols, size_t width) {
  Scratch<Symbol> merged;  // here a span counts symbols
  Scratch<Symbol> window;
  for (Span shared;;) {
    const size_t end = std::min(symbols.size(), shared.start + width);
    window.clear();
    for (size_t at = shared.start; at < end; ++at)
      window.push({symbols[at].id, spanOf(at, at + 1), symbols[at].unknown});
    mergeByHeap(merges, window);
    if (!shared.empty() && window[0].span != shared) return false;
    if (end == symbols.size()) break;

    // The last quarter may yet change with what follows.
    const Symbol* next =
        std::ranges::find_if(window, [&](const Symbol& token) { return token.span.end > end - (width / 4); });
    if (next - window.begin() < 2 || next[-1].span.start - shared.start < width / 4) return false;
    merged.append({window.begin(), static_cast<size_t>(next - 1 - window.begin())});
    shared = next[-1].span;
  }
  merged.append(window.from(0));
  for (Symbol& token : merged)
    token.span = {symbols[token.span.start].span.start, symbols[token.span.end - 1].span.end};
  symbols.clear();
  symbols.append(merged.from(0));
  return true;
}

}  // namespace

void mergeSymbols(const MergeTable& merges, Buffer<Symbol>& symbols, size_t window) {
  if (symbols.size() <= kFewSymbols) return mergeByScan(merges, symbols);
  while (symbols.size() > window) {
    if (mergeByWindows(merges, symbols, window)) return;
    window *= 4;
  }
  mergeByHeap(merges, symbols);
}

}  // namespace scitok
