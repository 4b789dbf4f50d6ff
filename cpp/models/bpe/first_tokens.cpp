#include "models/bpe/first_tokens.h"

namespace scitok {
namespace {

// By their code, which is a letter's second and third bit.
constexpr std::string_view kBases = "ACTG";

}  // namespace

std::optional<FirstTokens> FirstTokens::over(const TokenMap& tokens, const PairTable& pairs) {
  size_t count = 0;
  for (const Token token : tokens)
    count += token.text.find_first_not_of(kBases) == std::string_view::npos ? 1 : 0;
  if (2 * count <= tokens.size()) return std::nullopt;
  return FirstTokens(tokens, pairs);
}

FirstTokens::FirstTokens(const TokenMap& tokens, const PairTable& pairs)
    : ids_(size_t{2} << (2 * kSize), kNoId), sizes_(ids_.size()) {
  std::vector<std::vector<Id>> longer(ids_.size() / 4);  // the tokens that start with a string, and go on
  std::vector<uint32_t> unknown;
  for (const auto [text, id] : tokens) {
    uint32_t bases = 0;
    for (uint32_t size = 1; size <= std::min<size_t>(kSize, text.size()); ++size) {
      const size_t code = kBases.find(text[size - 1]);
      if (code == std::string_view::npos) break;
      bases |= code << (2 * (size - 1));
      const uint32_t number = numberOf(bases, size);
      if (size == text.size()) {
        ids_[number] = static_cast<int16_t>(id);
      } else if (size < kSize) {
        longer[number].push_back(id);
      } else {
        unknown.push_back(number);
      }
    }
  }
  fillSizes(longer, pairs);
  for (const uint32_t number : unknown) sizes_[number] = 0;
}

// A token can be first if it is all of the string, or if it can stand before a token that can be first in the
// rest, which may reach past the string's end. So the table is filled from the shorter strings up.
void FirstTokens::fillSizes(const std::vector<std::vector<Id>>& longer, const PairTable& pairs) {
  const auto canPrecede = [&](Id first, uint32_t rest) {
    for (uint32_t sizes = sizes_[rest]; sizes != 0; sizes &= sizes - 1) {
      if (!pairs.join(first, ids_[numberOf(rest, std::countr_zero(sizes) + 1)])) return true;
    }
    return !std::ranges::all_of(longer[rest], [&](Id second) { return pairs.join(first, second); });
  };
  for (uint32_t length = 1; length <= kSize; ++length) {
    for (uint32_t number = numberOf(0, length); number <= numberOf(UINT32_MAX, length); ++number) {
      for (uint32_t size = 1; size <= length; ++size) {
        const Id first = ids_[numberOf(number, size)];
        if (first != kNoId && (size == length || canPrecede(first, number >> (2 * size))))
          sizes_[number] |= 1U << (size - 1);
      }
    }
  }
}

}  // namespace scitok
