#include "patterns/patterns.h"
#include "patterns/scanning.h"

namespace scitok {
namespace {

using scanning::classAt;
using scanning::endOfRun;
using unicode::kLetter;
using unicode::kNumber;
using unicode::kSpace;

constexpr unsigned kSymbol = 0;

bool isLineEnd(char byte) { return byte == '\r' || byte == '\n'; }

class Llama3Pattern final : public Pattern {
 public:
  explicit Llama3Pattern(size_t longestNumber) : longestNumber_(longestNumber) {}

  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    for (size_t at = 0; at < text.size(); at = matches.back().end)
      matches.push(spanOf(at, endOfMatch(text, at)));
    return Gaps::kNone;
  }

 private:
  [[nodiscard]] size_t endOfMatch(std::string_view text, size_t at) const {
    const unsigned kind = classAt(text, at);
    if (kind == kLetter) return scanning::endOfLetters(text, at);
    if (kind == kNumber)
      return endOfRun(slice(text, 0, utf8::advance(text, at, longestNumber_)), at, kNumber);
    if (const size_t end = scanning::endOfContraction(text, at, true); end > at) return end;

    const size_t second = at + utf8::sizeAt(text, at);
    if (second == text.size()) return second;
    const unsigned following = classAt(text, second);
    if (following == kLetter && !isLineEnd(text[at])) return scanning::endOfLetters(text, second);
    if (kind == kSymbol || (text[at] == ' ' && following == kSymbol)) {
      size_t end = endOfRun(text, second, kSymbol);
      while (end < text.size() && isLineEnd(text[end])) ++end;
      return end;
    }

    const size_t end = endOfRun(text, at, kSpace);
    const size_t lineEnd = slice(text, at, end).find_last_of("\r\n");
    return lineEnd != std::string_view::npos ? at + lineEnd + 1 : scanning::endOfSpaces(text, at, end);
  }

  size_t longestNumber_;
};

}  // namespace

PatternPtr makeLlama3Pattern(size_t longestNumber) { return std::make_unique<Llama3Pattern>(longestNumber); }

}  // namespace scitok
