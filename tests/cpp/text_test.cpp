// The structures under the stages.
#include <catch2/catch_test_macros.hpp>

#include "core/trie.h"
#include "core/utf8.h"
#include "normalizers/rewrite.h"
#include "support/harness.h"
#include "support/random.h"
#include "text/offsets.h"

using namespace scitok;
using testing::Random;

TEST_CASE("TokenMap and Trie agree with std::map") {
  Random random;
  for (const size_t alphabet : {2, 5, 256}) {
    std::map<std::string, Id> expected;
    TokenMap tokens;
    for (Id id = 0; id < 3000; ++id) {
      const std::string key = random.bytes(1 + random.below(id % 9 == 0 ? 40 : 6), alphabet);
      tokens.set(key, expected[key] = id);
    }
    REQUIRE(tokens.size() == expected.size());
    const Trie trie(tokens);
    for (const auto& [key, id] : expected) {
      REQUIRE(tokens.find(key) == id);
      const std::string text =
          key.substr(0, random.below(key.size() + 1)) + random.bytes(random.below(5), alphabet);
      size_t size = text.size();
      while (size > 0 && !expected.contains(text.substr(0, size))) --size;
      REQUIRE(trie.longest(text).size == size);
      REQUIRE(trie.longest(text).id == (size > 0 ? expected.at(text.substr(0, size)) : kNoId));
      REQUIRE((tokens.find(text) != kNoId) == expected.contains(text));
    }
  }
}

TEST_CASE("Invalid UTF-8 is replaced as the Unicode standard recommends") {
  CHECK(utf8::repair("aé蛋🧬") == "aé蛋🧬");
  CHECK(utf8::repair("\xC0\xAF") == "��");                // overlong
  CHECK(utf8::repair("\xED\xA0\x80") == "���");           // a surrogate
  CHECK(utf8::repair("\xF4\x90\x80\x80") == "����");      // past the last code point
  CHECK(utf8::repair("\xF0\x9F\xA7x\xE2\x96") == "�x�");  // cut short
}

TEST_CASE("Byte offsets become UTF-16 offsets, widened to whole characters") {
  Utf16Offsets offsets("aé🧬b");
  CHECK(offsets.of({7, 8}) == Span{4, 5});
  CHECK(offsets.of({1, 3}) == Span{1, 2});
  CHECK(offsets.of({4, 5}) == Span{2, 4});
  CHECK(offsets.of({8, 8}) == Span{5, 5});
}

TEST_CASE("A rewrite knows where each part of its result came from") {
  TokenSink sink;
  sink.keepsOffsets = true;
  Rewrite rewrite({"  abNNNc", 100}, sink);
  rewrite.replace(0, 2, "");
  rewrite.replace(2, 2, "__");
  rewrite.replace(4, 7, "-");
  REQUIRE(rewrite.finish().text == "__ab-c");
  CHECK(rewrite.sourceOf({0, 2}) == Span{102, 102});
  CHECK(rewrite.sourceOf({0, 4}) == Span{102, 104});
  CHECK(rewrite.sourceOf({4, 5}) == Span{104, 107});
  CHECK(rewrite.sourceOf({5, 6}) == Span{107, 108});
}
