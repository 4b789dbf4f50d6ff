// A toy host for native tests. Its answers are not Unicode's: they only have the shapes that real ones have,
// so that the sanitizers see every path. tests/js holds the real host against Hugging Face's library.
#include "text/host.h"

#include "patterns/patterns.h"

namespace scitok::host {

uint16_t propertiesOf(char32_t code) {
  using namespace unicode;
  if (code == 0x85 || code == 0xA0 || code == 0x3000) return kSpace;
  if (code >= 0x300 && code < 0x370) return kMark | kNonspacingMark | kWord;
  if (code == 0xAD) return kControl;
  if (code == 0xB2) return kNumber;
  return code < 0xC0 ? kPunctuation : kLetter | kWord | kChangesUpper | kChangesLower;
}

std::string transform(Transform how, std::string_view text) {
  std::string result(text);
  const auto replace = [&](std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = result.find(from, at)) != std::string::npos; at += to.size())
      result.replace(at, from.size(), to);
  };
  if (how == Transform::kUpper) replace("ß", "SS");
  if (how == Transform::kLower) replace("İ", "i\u0307");
  if (how == Transform::kNfc || how == Transform::kNfkc) replace("e\u0301", "é");
  if (how == Transform::kNfd || how == Transform::kNfkd) replace("é", "e\u0301");
  if (how == Transform::kNfkc || how == Transform::kNfkd) replace("²", "2");
  return result;
}

PatternPtr compile(std::string_view source) {
  if (source == "\\X") return makeCharacterPattern([](char32_t) { return true; });
  return makeLiteralPattern(source);
}

}  // namespace scitok::host
