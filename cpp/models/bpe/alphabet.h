#pragma once

#include <array>
#include <optional>

#include "models/bpe/bpe.h"
#include "models/bpe/merging.h"

namespace scitok {

// The tokens that a BPE model starts from, before any merge.
class Alphabet {
 public:
  // Must not outlive its arguments.
  Alphabet(const TokenMap& tokens, const BpeOptions& options);

  // Appends a symbol for each character, with spans that count from the word's start, and marks what is
  // dropped. Returns whether nothing was dropped or unknown.
  bool spell(const Segment& word, Buffer<Symbol>& symbols, TokenSink& sink) const;

  // The token for a word of one byte, or kNoId.
  [[nodiscard]] Id single(uint8_t byte) const { return singles_[byte]; }
  // Whether a character that holds this byte gives the same symbols whatever its neighbours are. One that is
  // dropped lets them merge, and an unknown one may fuse with them.
  [[nodiscard]] bool isIndependent(uint8_t byte) const;

  // The token that a whole word spells, or kNoId.
  [[nodiscard]] Id find(std::string_view word) const;
  // By id, the text that each token stands for. Nothing, if merges can reach a token from other text than
  // that, as they can with a prefix or a suffix, or by joining an unknown or a fallback byte.
  [[nodiscard]] std::optional<std::vector<std::string>> texts(std::span<const Merge> merges) const;

 private:
  [[nodiscard]] std::string withAffixes(std::string_view word, Span character) const;
  bool fallBack(std::string_view spelling, Span span, Buffer<Symbol>& symbols) const;

  const TokenMap& tokens_;
  const BpeOptions& options_;
  bool hasAffixes_;
  std::array<Id, 256> singles_{};
  std::array<Id, 256> fallbacks_{};
};

}  // namespace scitok
