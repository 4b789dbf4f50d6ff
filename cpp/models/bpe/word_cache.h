#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/short_key.h"
#include "core/token_sink.h"
#include "models/bpe/merging.h"

namespace scitok {

// The tokens of recent short words. A word has one slot and evicts whatever was there, so the size is fixed.
class WordCache {
 public:
  static constexpr size_t kLongestWord = 24;

  // Its two ends and its middle identify a word, with its size.
  struct Key {
    Key() = default;
    explicit Key(std::string_view word)
        : ends(word), middle(word.size() > ShortKey::kLongest ? loadBytes<uint64_t>(word, 8) : 0) {}
    bool operator==(const Key&) const = default;

    ShortKey ends;
    uint64_t middle = 0;
  };

  class Slot {
   public:
    [[nodiscard]] bool holds(const Key& key, size_t size) const { return key_ == key && size_ == size; }

    void replay(const Segment& word, TokenSink& sink) const {
      std::memcpy(sink.ids.room(kMostTokens), ids_.data(), sizeof ids_);
      sink.ids.advance(count_);
      if (!sink.keepsOffsets) return;
      for (size_t i = 0; i < count_; ++i) sink.spans.push(word.span(i > 0 ? ends_[i - 1] : 0, ends_[i]));
    }

    // The symbols must cover the word, and none may be unknown.
    void store(const Key& key, size_t size, std::span<const Symbol> symbols) {
      if (symbols.size() > kMostTokens) return;
      key_ = key;
      size_ = size;
      count_ = symbols.size();
      for (size_t i = 0; i < count_; ++i) {
        ids_[i] = symbols[i].id;
        ends_[i] = symbols[i].span.end;
      }
    }

   private:
    static constexpr size_t kMostTokens = 7;  // so that a slot is 64 bytes

    Key key_;
    std::array<Id, kMostTokens> ids_{};
    std::array<uint8_t, kMostTokens> ends_{};
    uint8_t size_ = 0;
    uint8_t count_ = 0;
  };

  Slot& slotFor(const Key& key, size_t size) {
    if (slots_.empty()) slots_.resize(kSlots);
    return slots_[key.ends.hash(size) % kSlots];
  }

 private:
  static constexpr size_t kSlots = 8192;

  std::vector<Slot> slots_;
};

}  // namespace scitok
