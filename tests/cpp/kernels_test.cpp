// Each vector kernel against a plain loop.
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <random>

#include "kernels/byte_kernel.h"
#include "kernels/kmer_kernel.h"
#include "models/binning.h"
#include "support/harness.h"
#include "support/random.h"
#include "text/byte_set.h"

using namespace scitok;
using testing::Random;

namespace {

std::vector<std::string> kmersOf(std::string_view alphabet, size_t k) {
  std::vector<std::string> kmers(1);
  for (; k > 0; --k) {
    std::vector<std::string> longer;
    for (const std::string& kmer : kmers) {
      for (const char letter : alphabet) longer.push_back(kmer + letter);
    }
    kmers = std::move(longer);
  }
  return kmers;
}

}  // namespace

TEST_CASE("ByteSet finds what find_first_of finds") {
  Random random;
  for (int round = 0; round < 3000; ++round) {
    std::string members = random.bytes(1 + random.below(4), 128);
    for (int byte = 128; round % 4 == 0 && byte < 256; ++byte) members += static_cast<char>(byte);
    const std::string text =
        random.text(random.bytes(2, 256), random.below(300)) + random.bytes(random.below(150), 256);
    const size_t from = random.below(text.size() + 1);
    REQUIRE(ByteSet(members).find(text, from) == std::min(text.size(), text.find_first_of(members, from)));
  }
}

TEST_CASE("ByteSet finds each lone member among any other byte") {
  for (int member = 0; member < 256; ++member) {
    ByteSet set;
    set.add(member);
    for (int other = 0; other < 256; ++other) {
      if (set.has(other)) continue;
      std::string text(200, static_cast<char>(other));
      text[70] = static_cast<char>(member);
      REQUIRE(set.find(text, 0) == 70);
    }
  }
}

TEST_CASE("ByteKernel gives what a table gives, wherever the ids lie") {
  Random random;
  for (int round = 0; round < 2000; ++round) {
    std::vector<Id> table(256, kNoId);
    ByteKernel kernel;
    const std::string letters = round % 2 == 0 ? "ACGTacgtZ" : random.bytes(12, 128);
    const size_t base = round % 3 == 0 ? 0 : random.below(100000);
    for (const uint8_t letter : letters)
      kernel.set(letter, table[letter] = static_cast<Id>(base + random.below(round % 5 == 0 ? 600 : 40)));
    // The first four are capitals in every other round, which have a loop of their own.
    const std::string text = random.text(letters.substr(0, 4), random.below(150)) +
                             random.text(letters, random.below(100)) + random.bytes(random.below(2), 256) +
                             random.text(letters, random.below(20));

    std::vector<Id> expected;
    for (size_t at = 0; at < text.size() && table[byteAt(text, at)] != kNoId; ++at)
      expected.push_back(table[byteAt(text, at)]);
    const size_t skipped = random.below(16);  // every alignment of the output
    std::vector<Id> ids(skipped + text.size());
    const size_t count = kernel.run(text, ids.data() + skipped);
    REQUIRE(std::ranges::equal(std::span(ids).subspan(skipped, count), expected));

    std::vector<uint8_t> narrow(text.size());
    const bool isNarrow = kernel.runNarrow(text, narrow.data());
    if (isNarrow) REQUIRE(std::ranges::equal(narrow, expected));
    if (round % 6 == 0 && round % 5 != 0) REQUIRE(isNarrow == (expected.size() == text.size()));
  }
}

TEST_CASE("KmerKernel gives what look-ups give, for every k and stride") {
  Random random;
  for (size_t k = 1; k <= KmerKernel::kLongest; ++k) {
    const std::string_view alphabet = k % 2 == 0 ? "TGAC" : "AUCG";
    Vocabulary vocabulary;
    for (const std::string& kmer : kmersOf(alphabet, k)) vocabulary.append(kmer);
    const std::optional<KmerKernel> kernel = KmerKernel::over(vocabulary.base(), k);
    if (!kernel) throw std::logic_error("every k-mer is there, yet there is no kernel");
    for (int round = 0; round < 500; ++round) {
      const size_t stride = 1 + random.below(k);
      const std::string text = random.text(alphabet, random.below(300)) + random.bytes(random.below(2), 256) +
                               random.text(alphabet, random.below(80));
      std::vector<Id> expected;
      for (size_t at = 0; at < text.size() && vocabulary.find(text.substr(at, k)) != kNoId; at += stride) {
        expected.push_back(vocabulary.find(text.substr(at, k)));
      }
      std::vector<Id> ids(text.size() / stride);
      ids.resize(kernel->run(text, stride, ids.data()));
      REQUIRE(ids == expected);
    }
  }
}

TEST_CASE("KmerKernel declines a vocabulary that lacks a k-mer") {
  Vocabulary vocabulary;
  std::vector<std::string> kmers = kmersOf("ACGT", 2);
  kmers.back() = "NN";
  for (const std::string& kmer : kmers) vocabulary.append(kmer);
  REQUIRE_FALSE(KmerKernel::over(vocabulary.base(), 2));
}

namespace {

template <typename Value>
void compareBins(const BinKernel& kernel, Random& random) {
  const std::span<const double> edges = kernel.edges();
  const std::array<Value, 6> odd{0, -0.0F, NAN, INFINITY, -1e30F, std::numeric_limits<Value>::denorm_min()};
  std::vector<Value> values;
  std::vector<Id> expected;
  for (int i = 0; i < 400; ++i) {
    const double offset = (random.fraction() - 0.5) * (edges.back() - edges.front()) *
                          std::pow(10, -static_cast<double>(random.below(4) * random.below(6)));
    values.push_back(i % 19 == 0 ? odd[random.below(odd.size())]
                                 : static_cast<Value>(edges[random.below(edges.size())] + offset));
    expected.push_back(kernel.binOf(values.back()).id);
  }
  TokenSink sink;
  encodeValues<Value>(kernel, values, sink);
  REQUIRE(testing::idsOf(sink) == expected);
}

}  // namespace

TEST_CASE("BinKernel's estimate agrees with its definition, at and around the edges") {
  Random random;
  for (int round = 0; round < 1500; ++round) {
    const double scale = std::pow(10, static_cast<double>(random.below(9)) - 4);
    const double min = round % 2 == 0 ? 0 : (random.fraction() - 0.5) * 100;
    const BinKernel kernel(1 + random.below(round % 10 == 0 ? 5000 : 100), min,
                           min + (scale * (0.1 + random.fraction())), 0.01 + (9 * random.fraction()));
    compareBins<double>(kernel, random);
    compareBins<float>(kernel, random);
  }
}
