#include "core/trie.h"

#include <algorithm>

#include "core/limits.h"

namespace scitok {
namespace {

constexpr size_t kAlphabet = 256;

// The keys that pass through one node.
struct Branch {
  Trie::Node node;
  uint32_t depth;
  Span keys;
};

}  // namespace

Trie::Trie(const TokenMap& tokens) : cells_(kAlphabet + 1) {
  std::vector<Token> keys;
  keys.reserve(tokens.size());
  for (const Token token : tokens) {
    checkTokenSize(token.text, limits::kTokenBytes);
    if (!token.text.empty()) keys.push_back(token);
  }
  // A heap sort compiles to a tenth of std::sort, and a trie is built once.
  const auto byText = [](const Token& a, const Token& b) { return a.text < b.text; };
  std::ranges::make_heap(keys, byText);
  std::ranges::sort_heap(keys, byText);

  // Breadth first, so that the nodes near the root, which every look-up reads, lie together.
  std::vector<Branch> branches{{kRoot, 0, spanOf(0, keys.size())}};
  std::vector<uint8_t> labels;
  size_t cursor = kAlphabet;
  for (size_t next = 0; next < branches.size(); ++next) {
    auto [node, depth, range] = branches[next];
    if (!range.empty() && keys[range.start].text.size() == depth) cells_[node].id = keys[range.start++].id;
    if (range.empty()) continue;

    labels.clear();
    const size_t firstChild = branches.size();
    for (uint32_t key = range.start; key < range.end; ++key) {
      const uint8_t label = byteAt(keys[key].text, depth);
      if (labels.empty() || labels.back() != label) {
        labels.push_back(label);
        branches.push_back({kNone, depth + 1, {key, key}});
      }
      ++branches.back().keys.end;
    }
    const Node children = findRoom(labels, cursor);
    cells_[node].children = children;
    for (size_t i = 0; i < labels.size(); ++i) {
      branches[firstChild + i].node = children + labels[i];
      cells_[children + labels[i]].parent = node;
    }
  }
}

// The cursor gives up on crowded stretches, which trades a few empty cells for a linear build.
Trie::Node Trie::findRoom(const std::vector<uint8_t>& labels, size_t& cursor) {
  constexpr size_t kPatience = 64;
  for (size_t first = cursor;; ++first) {
    if (cells_.size() < first + kAlphabet) cells_.resize(first + (2 * kAlphabet));
    const size_t children = first - labels.front();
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
