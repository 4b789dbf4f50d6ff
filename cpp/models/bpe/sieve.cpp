#include "models/bpe/sieve.h"

#include "core/simd.h"

namespace scitok {
namespace {

// The twenty residues, X and a line end.
constexpr uint32_t kLetterCount = 22;
constexpr uint32_t kPrefixBits = 1 << 20;
// The notes on so many letters stay in the processor's caches.
constexpr size_t kLongestSieved = 4096;
// A protein takes about eight.
constexpr size_t kMostSweeps = 32;

}  // namespace

// Rows of priorities, with an item for each letter of a word and for its end.
struct Sieve::Notes {
  static constexpr size_t kWidth = sizeof(v128_t) / sizeof(Priority);

  struct LongToken {
    Span span;
    Priority priority;
  };

  explicit Notes(size_t letters) : rowSize((letters + kWidth) / kWidth * kWidth) {
    memory.assign(((kShort + 2) * rowSize) + kWidth, 0);
  }

  // The token of this size that starts at a letter.
  [[nodiscard]] Priority* tokens(size_t size) const { return &memory[(size - 1) * rowSize]; }
  // The earliest token that is made across the border before a letter: of the long ones, and of all.
  [[nodiscard]] Priority* crossingLong() const { return tokens(kShort + 1); }
  [[nodiscard]] Priority* crossing() const { return tokens(kShort + 2); }

  // Returns whether a note has changed.
  [[nodiscard]] bool sweep() const {
    Priority* const borders = crossing();
    Priority* const byLong = crossingLong();
    for (const auto [span, priority] : longTokens) {
      if (priority <= borders[span.start] || priority < borders[span.end]) continue;
      for (size_t at = span.start + 1; at < span.end; ++at) byLong[at] = std::max(byLong[at], priority);
    }

    const v128_t none = wasm_u16x8_splat(0);
    const Priority* const rows = tokens(1);
    const size_t end = rowSize;
    v128_t changes = none;
    v128_t before2 = none;
    v128_t before3 = none;
    v128_t before4 = none;
    for (size_t at = 0; at < end; at += kWidth) {
      const v128_t old = wasm_v128_load(borders + at);
      const v128_t atStart = wasm_i16x8_add(old, wasm_u16x8_splat(1));  // the left one wins a tie
      v128_t made = none;
      v128_t crosses = none;
      // A token is moved a border to the right for its own size and each smaller one, which takes it over all
      // the borders inside it. `before` carries the last lane over to the next vector.
      const auto add = [&](size_t size, v128_t& before) {
        const v128_t token = wasm_v128_load(rows + ((size - 1) * end) + at);
        const v128_t rival = wasm_u16x8_max(atStart, wasm_v128_load(borders + at + size));
        made = wasm_u16x8_max(made, wasm_v128_and(token, wasm_u16x8_ge(token, rival)));
        const v128_t both = wasm_u16x8_max(crosses, made);
        crosses = wasm_i16x8_shuffle(before, both, 7, 8, 9, 10, 11, 12, 13, 14);
        before = both;
      };
      add(4, before4);
      add(3, before3);
      add(2, before2);
      crosses = wasm_u16x8_max(crosses, wasm_v128_load(byLong + at));
      changes = wasm_v128_or(changes, wasm_v128_xor(crosses, old));
      wasm_v128_store(borders + at, crosses);
      wasm_v128_store(byLong + at, none);
    }
    return wasm_v128_any_true(changes);
  }

  size_t rowSize;
  Scratch<Priority> memory;
  Scratch<LongToken> longTokens;
};

std::optional<Sieve> Sieve::over(const TokenMap& tokens, const Trie& trie) {
  if (tokens.size() >= UINT16_MAX) return std::nullopt;
  std::array<uint32_t, 256> counts{};
  for (const Token token : tokens) {
    for (const uint8_t byte : token.text) ++counts[byte];
  }
  Digits digits{};
  for (uint8_t digit = 1; digit <= kLetterCount; ++digit) {
    auto* const commonest = std::ranges::max_element(counts);
    const auto letter = static_cast<char>(commonest - counts.begin());
    if (std::exchange(*commonest, 0) > 0 && tokens.find({&letter, 1}) != kNoId)
      digits[static_cast<uint8_t>(letter)] = digit;
  }
  size_t inTable = 0;
  for (const Token token : tokens) {
    const bool isSpelled = std::ranges::all_of(token.text, [&](uint8_t byte) { return digits[byte] != 0; });
    inTable += isSpelled && token.text.size() <= kShort ? 1 : 0;
  }
  if (3 * inTable < 2 * tokens.size()) return std::nullopt;
  return Sieve(tokens, trie, digits);
}

Sieve::Sieve(const TokenMap& tokens, const Trie& trie, const Digits& digits)
    : trie_(&trie), digits_(digits), beginsLong_(kPrefixBits / 32), ids_(tokens.size() + 1) {
  size_t lastNumber = 0;
  for (size_t i = 0; i < kShort; ++i) lastNumber = (lastNumber + 1) * kLetterCount;
  byNumber_.resize(lastNumber + 1);

  for (Priority priority = tokens.size(); const auto [text, id] : tokens) {
    byId_.resize(std::max<size_t>(byId_.size(), id + 1));
    ids_[priority] = id;
    byId_[id] = priority--;
    if (std::ranges::any_of(text, [&](uint8_t byte) { return digits[byte] == 0; })) continue;
    uint32_t number = 0;
    for (const uint8_t letter : text.substr(0, kShort + 1)) number = (number * kLetterCount) + digits[letter];
    if (text.size() <= kShort) {
      byNumber_[number] = byId_[id];
    } else {
      beginsLong_[number % kPrefixBits / 32] |= 1U << (number % 32);
    }
  }
}

void Sieve::findLongTokens(std::string_view word, size_t start, Notes& notes) const {
  Trie::Node node = Trie::kRoot;
  for (size_t end = start + 1; end <= word.size(); ++end) {
    node = trie_->step(node, word[end - 1]);
    if (node == Trie::kNone) break;
    if (end - start > kShort && trie_->idAt(node) != kNoId)
      notes.longTokens.push({spanOf(start, end), byId_[trie_->idAt(node)]});
  }
}

bool Sieve::findTokens(std::string_view word, Notes& notes) const {
  const size_t letters = word.size();
  Scratch<uint8_t> spelling;
  uint8_t* const digits = spelling.room(letters + kShort);
  for (size_t at = 0; at < letters; ++at) {
    digits[at] = digits_[byteAt(word, at)];
    if (digits[at] == 0) return false;
  }
  std::fill_n(digits + letters, kShort, 1);

  // This loop has no branch, so that its reads of the tables wait for memory together.
  Scratch<uint32_t> places;
  uint32_t* const mayBeLong = places.room(letters);
  size_t count = 0;
  const Priority* const byNumber = byNumber_.data();
  const uint32_t* const beginsLong = beginsLong_.data();
  Priority* const rows = notes.tokens(1);
  const size_t rowSize = notes.rowSize;
  for (size_t at = 0; at < letters; ++at) {
    uint32_t number = digits[at];
#pragma unroll
    for (size_t size = 1; size <= kShort; ++size) {
      rows[((size - 1) * rowSize) + at] = byNumber[number];
      number = (number * kLetterCount) + digits[at + size];
    }
    mayBeLong[count] = at;
    count += (beginsLong[number % kPrefixBits / 32] >> (number % 32)) & 1;
  }
  // No token runs past the end.
  for (size_t size = 2; size <= kShort; ++size) {
    for (size_t at = letters - std::min(letters, size - 1); at < letters; ++at) notes.tokens(size)[at] = 0;
  }

  for (const uint32_t at : std::span(mayBeLong, count)) {
    findLongTokens(word, at, notes);
    if (notes.longTokens.size() > 8 + (letters / 4)) return false;
  }
  return true;
}

bool Sieve::encode(std::string_view word, Buffer<Id>& ids) const {
  if (word.size() > kLongestSieved) return false;
  Notes notes(word.size());
  if (!findTokens(word, notes)) return false;
  for (size_t count = 0; notes.sweep(); ++count) {
    if (count == kMostSweeps) return false;
  }

  // First the tokens' ends, and then in their place the ids.
  Id* const out = ids.room(word.size());
  const Priority* const crossing = notes.crossing();
  size_t count = 0;
  for (size_t at = 1; at <= word.size(); ++at) {
    out[count] = static_cast<Id>(at);
    count += crossing[at] == 0 ? 1 : 0;
  }
  for (size_t start = 0; Id & item : std::span(out, count)) {
    const size_t end = item;
    item = end - start <= kShort ? ids_[notes.tokens(end - start)[start]]
                                 : trie_->idAt(trie_->walk(slice(word, start, end)));
    start = end;
  }
  ids.advance(count);
  return true;
}

}  // namespace scitok
