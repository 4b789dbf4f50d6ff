#include "patterns/patterns.h"
#include "patterns/scanning.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

class WordPattern final : public Pattern {
 public:
  WordPattern() {
    for (unsigned byte = 0; byte <= 128; ++byte) {
      if (byte == 128 || !unicode::is(byte, unicode::kWord)) mayEndWord_.add(byte);
    }
  }

  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    constexpr unsigned kClasses = unicode::kWord | unicode::kSpace;
    for (size_t at = 0; at < text.size();) {
      const size_t start = at;
      const unsigned kind = scanning::classAt(text, at, kClasses);
      if (kind == unicode::kWord) at = mayEndWord_.find(text, at);  // a genome is one word
      if (text[start] == ' ') at = endOfRepeats(text, at);
      at = scanning::endOfRun(text, at, kind, kClasses);
      if (kind != unicode::kSpace) matches.push(spanOf(start, at));
    }
    return Gaps::kPossible;
  }

 private:
  ByteSet mayEndWord_;
};

}  // namespace

PatternPtr makeWordPattern() { return std::make_unique<WordPattern>(); }

}  // namespace scitok
