#include "core/utf8.h"
#include "patterns/patterns.h"

namespace scitok {
namespace {

class CharacterPattern final : public Pattern {
 public:
  explicit CharacterPattern(unicode::Predicate matches) : matches_(matches) {}

  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    for (size_t at = 0; at < text.size();) {
      const utf8::Char next = utf8::charAt(text, at);
      if (matches_(next.code)) matches.push(spanOf(at, at + next.size));
      at += next.size;
    }
    return Gaps::kPossible;
  }

 private:
  unicode::Predicate matches_;
};

}  // namespace

PatternPtr makeCharacterPattern(unicode::Predicate matches) {
  return std::make_unique<CharacterPattern>(matches);
}

}  // namespace scitok
