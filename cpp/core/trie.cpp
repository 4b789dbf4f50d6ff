#include "core/trie.h"

#include <algorithm>

#include "core/limits.h"

namespace scitok {
namespace {

constexpr size_t kAlphabet = 256;

constexpr int32_t kNoKey = -1;

// The keys that pass through one node: the index of the first, from which each leads to the next.
struct Branch {
  Trie::Node node;
  uint32_t depth;
  int32_t firstKey;
};

}  // namespace

Trie::Trie(const TokenMap& tokens) {
  Buffer<int32_t> nextKeys;
  for (const Token token : tokens) {
    checkTokenSize(token.text, limits::kTokenBytes);
    nextKeys.push(static_cast<int32_t>(nextKeys.size()) - 1);
  }
  cells_.assign(kAlphabet + 1, {});

  // Breadth first, so that the nodes near the root, which every look-up reads, lie together.
  Buffer<Branch> branches;
  branches.push({kRoot, 0, static_cast<int32_t>(tokens.size()) - 1});
  Buffer<uint8_t> labels;
  Buffer<int32_t> firstKeys;  // by label
  firstKeys.assign(kAlphabet, kNoKey);
  size_t cursor = kAlphabet;
  for (size_t next = 0; next < branches.size(); ++next) {
    const auto [node, depth, firstKey] = branches[next];
    labels.clear();
    for (int32_t key = firstKey, following = 0; key != kNoKey; key = following) {
      following = nextKeys[key];
      const Token token = tokens[key];
      if (depth < token.text.size()) {
        const uint8_t label = byteAt(token.text, depth);
        nextKeys[key] = std::exchange(firstKeys[label], key);
        if (nextKeys[key] == kNoKey) labels.push(label);
      } else if (node != kRoot) {
        cells_[node].id = token.id;
      }
    }
    if (labels.empty()) continue;

    const Node children = findRoom(labels, cursor);
    cells_[node].children = children;
    for (const uint8_t label : labels) {
      cells_[children + label].parent = node;
      branches.push({children + label, depth + 1, std::exchange(firstKeys[label], kNoKey)});
    }
  }
}

// The cursor gives up on crowded stretches, which trades a few empty cells for a linear build.
Trie::Node Trie::findRoom(const Buffer<uint8_t>& labels, size_t& cursor) {
  constexpr size_t kPatience = 64;
  const uint8_t lowest = std::ranges::min(labels);
  for (size_t first = cursor;; ++first) {
    while (cells_.size() < first + kAlphabet) cells_.push({});
    const size_t children = first - lowest;
    if (first == cursor && cells_[first].parent != kNone) ++cursor;
    if (std::ranges::all_of(labels,
                            [&](uint8_t label) { return cells_[children + label].parent == kNone; })) {
      cursor = std::max(cursor, first - kPatience);
      return static_cast<Node>(children);
    }
  }
}

Trie::Node Trie::walk(std::string_view text) const {
  Node node = kRoot;
  for (size_t at = 0; at < text.size() && node != kNone; ++at) node = step(node, byteAt(text, at));
  return node;
}

}  // namespace scitok
