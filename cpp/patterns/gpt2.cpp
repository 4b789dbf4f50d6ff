#include "patterns/patterns.h"
#include "patterns/scanning.h"

namespace scitok {
namespace {

class Gpt2Pattern final : public Pattern {
 public:
  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    for (size_t at = 0; at < text.size(); at = matches.back().end)
      matches.push(spanOf(at, endOfMatch(text, at)));
    return Gaps::kNone;
  }

 private:
  static size_t endOfMatch(std::string_view text, size_t at) {
    if (const size_t end = scanning::endOfContraction(text, at, false); end > at) return end;
    const size_t first = text[at] == ' ' && at + 1 < text.size() ? at + 1 : at;
    const unsigned kind = scanning::classAt(text, first);
    if (kind == unicode::kLetter) return scanning::endOfLetters(text, first);
    const size_t end = scanning::endOfRun(text, first, kind);
    return kind == unicode::kSpace ? scanning::endOfSpaces(text, at, end) : end;
  }
};

}  // namespace

PatternPtr makeGpt2Pattern() { return std::make_unique<Gpt2Pattern>(); }

}  // namespace scitok
