// The backtracking encoder, the sieve, the heap, and the model that chooses between them, against the
// definition of BPE.
#include "models/bpe/bpe.h"

#include <catch2/catch_test_macros.hpp>

#include "models/bpe/backtracker.h"
#include "models/bpe/merging.h"
#include "support/harness.h"
#include "support/random.h"

using namespace scitok;
using testing::idsOf;
using testing::Random;

namespace {

// Merges of random pairs make many tokens that no text can reach, which is the hard case for backtracking.
struct RandomModel {
  RandomModel(Random& random, std::string_view letters, size_t count, bool proper) {
    for (const char letter : letters) idFor({letter});
    for (size_t i = 0; i < count; ++i) {
      const auto left = static_cast<Id>(random.below(1 + random.below(texts.size())));
      const auto right = static_cast<Id>(random.below(1 + random.below(texts.size())));
      const std::string joined = texts[left] + texts[right];
      const bool repeated = std::ranges::any_of(
          merges, [&](const Merge& merge) { return merge.left == left && merge.right == right; });
      if (joined.size() > 12 || repeated || (proper && tokens.find(joined) != kNoId)) continue;
      merges.push_back({left, right, idFor(joined)});
      if (!proper) std::swap(merges.back(), merges[random.below(merges.size())]);
    }
    for (uint32_t rank = 0; rank < merges.size(); ++rank) merges[rank].rank = rank;
  }

  Id idFor(const std::string& text) {
    if (tokens.find(text) == kNoId) {
      tokens.set(text, static_cast<Id>(texts.size()));
      texts.push_back(text);
    }
    return tokens.find(text);
  }

  // Again and again: the first merge in the list that applies, at the first place where it does.
  [[nodiscard]] std::vector<Id> naive(std::string_view word) const {
    std::vector<Id> ids(word.size());
    for (size_t at = 0; at < word.size(); ++at) ids[at] = tokens.find(word.substr(at, 1));
    for (auto merge = merges.begin(); merge != merges.end();) {
      const auto place = std::ranges::adjacent_find(
          ids, [&](Id left, Id right) { return left == merge->left && right == merge->right; });
      if (place == ids.end()) {
        ++merge;
        continue;
      }
      *place = merge->result;
      ids.erase(place + 1);
      merge = merges.begin();
    }
    return ids;
  }

  // The tokens that are the encoding of their own text, in the order in which they are made.
  [[nodiscard]] TokenMap reachable() const {
    TokenMap found;
    for (const Token token : tokens) {
      if (naive(token.text).size() == 1) found.set(token.text, token.id);
    }
    return found;
  }

  TokenMap tokens;
  std::vector<std::string> texts;
  std::vector<Merge> merges;
};

std::string randomWord(Random& random, std::string_view letters, size_t longest) {
  std::string word;
  for (const size_t size = 1 + random.below(longest); word.size() < size;) {
    const std::string unit = random.text(letters, 1 + random.below(4));
    for (size_t repeats = random.below(5) == 0 ? random.below(20) : 1; repeats > 0; --repeats) word += unit;
  }
  return word;
}

// Also checks that each token lies on its own letters.
std::vector<Id> mergedInWindows(const RandomModel& model, const MergeTable& table, const std::string& word,
                                size_t window) {
  Buffer<Symbol> symbols;
  for (size_t at = 0; at < word.size(); ++at)
    symbols.push({model.tokens.find(word.substr(at, 1)), spanOf(at, at + 1)});
  mergeSymbols(table, symbols, window);
  REQUIRE(std::ranges::all_of(symbols, [&](const Symbol& symbol) {
    return slice(word, symbol.span.start, symbol.span.end) == model.texts[symbol.id];
  }));
  std::vector<Id> ids;
  for (const Symbol& symbol : symbols) ids.push_back(symbol.id);
  return ids;
}

}  // namespace

TEST_CASE("Every way of merging gives what the naive one gives") {
  Random random;
  for (int round = 0; round < 240; ++round) {
    const std::string_view letters = std::string_view("ACGTN").substr(0, 1 + random.below(5));
    const bool proper = round % 3 != 0;
    const RandomModel model(random, letters, random.below(120), proper);
    const MergeTable table(model.merges);
    // Ids without a token make every other vocabulary too large for the table of pairs.
    std::vector<std::string> texts = model.texts;
    if (round % 2 == 0) texts.resize(PairTable::kMostTokens + 1);
    const auto backtracker = Backtracker::over(texts, table, false);
    if (proper) REQUIRE(backtracker);
    if (backtracker && round % 8 < 2) backtracker->buildTables();
    const EncoderPtr bpe = makeBpe(model.tokens, {.merges = model.merges});

    for (int i = 0; i < 24; ++i) {
      const std::string word = randomWord(random, letters, i == 12 ? 2500 : 1 + (i * 3));
      const std::vector<Id> expected = model.naive(word);
      CAPTURE(round, word);

      // Narrow windows often fail to agree, and must then be widened.
      for (const size_t window : {size_t{4}, 5 + random.below(30), word.size()})
        REQUIRE(mergedInWindows(model, table, word, window) == expected);

      for (int pass = 0; pass < 2; ++pass) {  // the second finds the caches filled
        TokenSink sink;
        bpe->encode({word}, sink);
        REQUIRE(idsOf(sink) == expected);
      }
      if (!backtracker) continue;
      TokenSink sink;
      REQUIRE(backtracker->encode({word}, sink));
      REQUIRE(idsOf(sink) == expected);
    }
  }
}

TEST_CASE("The sieve gives what the naive way gives, or declines") {
  Random random;
  size_t accepted = 0;
  size_t withLongToken = 0;
  for (int round = 0; round < 150; ++round) {
    const std::string_view letters =
        std::string_view("ACDEFGHIKLMNPQRSTVWYXBZU").substr(0, round % 8 == 0 ? 24 : 2 + random.below(4));
    const RandomModel model(random, letters, random.below(80), true);
    const TokenMap tokens = model.reachable();
    const Trie trie(tokens);
    const std::optional<Sieve> sieve = Sieve::over(tokens, trie);
    for (int i = 0; sieve && i < 24; ++i) {
      const std::string word = randomWord(random, letters, 1 + (i * 6));
      CAPTURE(round, word);
      Buffer<Id> ids;
      const bool isAccepted = sieve->encode(word, ids);
      REQUIRE(std::ranges::equal(ids, isAccepted ? model.naive(word) : std::vector<Id>()));
      accepted += isAccepted ? 1 : 0;
      const auto isLong = [&](Id id) { return model.texts[id].size() > Sieve::kShort; };
      withLongToken += std::ranges::any_of(ids, isLong) ? 1 : 0;
    }
  }
  CHECK(accepted > 1000);
  CHECK(withLongToken > 100);
}

TEST_CASE("The table of first tokens changes no id") {
  Random random;
  for (int round = 0; round < 8; ++round) {
    const std::string_view letters = round % 2 == 0 ? "ACGT" : "ACGTN";
    const RandomModel model(random, letters, 20 + random.below(400), true);
    const MergeTable table(model.merges);
    const auto backtracker = Backtracker::over(model.texts, table, false);
    backtracker->buildTables();
    for (int i = 0; i < 100; ++i) {
      const std::string word = randomWord(random, i % 2 == 0 ? "ACGT" : letters, 120);
      CAPTURE(round, word);
      TokenSink sink;
      REQUIRE(backtracker->encode({word}, sink));
      REQUIRE(idsOf(sink) == model.naive(word));
    }
  }
}

TEST_CASE("Backtracking declines merges that are not in a proper order") {
  const std::vector<std::string> texts{"a", "b", "ab", "aba", "ba"};
  const auto accepts = [&](const std::vector<Merge>& merges) {
    return Backtracker::over(texts, MergeTable(merges), false) != nullptr;
  };
  CHECK(accepts({{0, 1, 2, 0}, {2, 0, 3, 1}}));
  CHECK_FALSE(accepts({{2, 0, 3, 0}, {0, 1, 2, 1}}));  // a half comes after its whole
  CHECK_FALSE(
      accepts({{0, 1, 2, 0}, {1, 0, 4, 1}, {2, 0, 3, 2}, {0, 4, 3, 3}}));  // a token is made in two ways
}

TEST_CASE("Backtracking leaves a word with a foreign letter to the heap") {
  Random random;
  const RandomModel model(random, "ACGT", 50, true);
  const MergeTable table(model.merges);
  TokenSink sink;
  CHECK_FALSE(Backtracker::over(model.texts, table, false)->encode({"ACGTACGTxACGT"}, sink));
  CHECK(sink.ids.empty());
}
