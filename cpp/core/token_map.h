#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/types.h"

namespace scitok {

struct Token {
  std::string_view text;
  Id id;
};

// Throws if the text has more bytes than that.
void checkTokenSize(std::string_view text, size_t limit);

// A hash map from strings to ids that keeps all its strings in one block, in the order given.
class TokenMap {
 public:
  // A repeated string takes the later id, as in a Python dict. Returns the entry's index.
  size_t set(std::string_view text, Id id);

  // kNoId if absent.
  [[nodiscard]] Id find(std::string_view text) const;

  [[nodiscard]] size_t size() const { return entries_.size(); }
  // The text is valid until the next `set`.
  Token operator[](size_t index) const {
    const Entry& entry = entries_[index];
    return {slice(texts_, entry.text.start, entry.text.end), entry.id};
  }

  struct Iterator {
    using value_type = Token;
    using difference_type = std::ptrdiff_t;

    Token operator*() const { return (*map)[index]; }
    Iterator& operator++() { return ++index, *this; }
    void operator++(int) { ++index; }
    bool operator==(const Iterator&) const = default;

    const TokenMap* map;
    size_t index;
  };
  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, size()}; }

 private:
  struct Entry {
    Span text;
    Id id;
  };
  struct Slot {
    uint32_t hash = 0;
    int32_t entry = -1;
  };

  // The slot that holds `text`, or the empty one where it would go.
  [[nodiscard]] size_t slotFor(std::string_view text, uint32_t hash) const;
  void grow();

  std::string texts_;
  std::vector<Entry> entries_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace scitok
