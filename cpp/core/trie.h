#pragma once

#include <string_view>

#include "core/buffer.h"
#include "core/token_map.h"

namespace scitok {

// An immutable prefix tree as a double array: a step is one addition and one comparison, whatever the
// alphabet. The empty string is never a key.
class Trie {
 public:
  using Node = int32_t;
  static constexpr Node kRoot = 0;
  static constexpr Node kNone = -1;

  struct Match {
    Id id = kNoId;
    uint32_t size = 0;
  };

  // Throws for a key over limits::kTokenBytes.
  explicit Trie(const TokenMap& tokens);

  [[nodiscard]] Node step(Node node, uint8_t byte) const {
    const Node child = cells_[node].children + byte;
    return cells_[child].parent == node ? child : kNone;
  }
  [[nodiscard]] Node walk(std::string_view text) const;
  [[nodiscard]] Id idAt(Node node) const { return cells_[node].id; }
  [[nodiscard]] bool isLeaf(Node node) const { return cells_[node].children == 0; }

  // The longest key that is a prefix of `text`, after the bytes that led to `node`.
  [[nodiscard]] Match longest(std::string_view text, Node node = kRoot) const {
    Match best;
    for (uint32_t size = 0; size < text.size();) {
      node = step(node, byteAt(text, size++));
      if (node == kNone) break;
      if (idAt(node) != kNoId) best = {idAt(node), size};
    }
    return best;
  }

 private:
  struct Cell {
    Node children = 0;  // the child for a byte is at this index plus the byte
    Node parent = kNone;
    Id id = kNoId;
  };

  Node findRoom(const Buffer<uint8_t>& labels, size_t& cursor);

  Buffer<Cell> cells_;
};

}  // namespace scitok
