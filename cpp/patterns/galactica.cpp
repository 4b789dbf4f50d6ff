#include "patterns/patterns.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

class GalacticaPattern final : public Pattern {
 public:
  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    for (size_t at = 0; (at = symbols_.find(text, at)) < text.size(); at = matches.back().end)
      matches.push(spanOf(at, brackets_.has(text[at]) ? at + 1 : endOfRepeats(text, at)));
    return Gaps::kPossible;
  }

 private:
  ByteSet brackets_{"()[]{}"};
  ByteSet symbols_{R"(()[]{}!"#$%&'*+,-./:;<=>?\^_`|~)"};
};

}  // namespace

PatternPtr makeGalacticaPattern() { return std::make_unique<GalacticaPattern>(); }

}  // namespace scitok
