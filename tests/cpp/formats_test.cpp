#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "formats/base64.h"
#include "formats/lines.h"
#include "formats/python_list.h"

using namespace scitok;
using Catch::Matchers::ContainsSubstring;
using Strings = std::vector<std::string>;

namespace {

Strings stringsOf(const StringList& list) {
  Strings strings;
  for (size_t i = 0; i < list.size(); ++i) strings.emplace_back(list[i]);
  return strings;
}

}  // namespace

TEST_CASE("A Python list is read as data") {
  const std::string source = R"(import os
AB = ["other"]
A: list[str] = [  # a "comment" ]
    "#", ']', "\\", '\'', r"\d", "\%",
    "two" 'parts',
]
A.append(os.system("never"))
)";
  CHECK(stringsOf(parsePythonList(source, "A")) == Strings{"#", "]", "\\", "'", "\\d", "\\%", "twoparts"});
  CHECK_THROWS_WITH(parsePythonList(source, "B"), ContainsSubstring("B is missing"));
  CHECK_THROWS_WITH(parsePythonList("A = ['a',\n'b',", "A"), ContainsSubstring("cut short"));
  CHECK_THROWS_WITH(parsePythonList("A = ['a',\nf'{b}']", "A"), ContainsSubstring("line 2"));
}

TEST_CASE("Lines may end in any way, and follow a byte-order mark") {
  CHECK(stringsOf(parseLines("\uFEFFa\r\nb\rc\n\nd")) == Strings{"a", "b", "c", "", "d"});
  CHECK_THROWS_WITH(parseLines("a\n\xFF"), ContainsSubstring("line 2"));
}

TEST_CASE("merges.txt loses the lines that transformers loses") {
  CHECK(stringsOf(parseMerges("a b\nc d\ne f")) == Strings{"c", "d"});
  CHECK_THROWS_WITH(parseMerges("#version\nc d\ne"), ContainsSubstring("line 3 is cut"));
}

TEST_CASE("Base64 gives RFC 4648's examples") {
  CHECK(decodeBase64("Zm9vYg==") == "foob");
  CHECK(decodeBase64("Zm9vYmE=") == "fooba");
  CHECK(decodeBase64("Zm9vYmFy") == "foobar");
  CHECK_FALSE(decodeBase64("Zm9v YmFy"));
}
