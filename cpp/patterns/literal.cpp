#include <string>

#include "core/utf8.h"
#include "patterns/patterns.h"

namespace scitok {
namespace {

class LiteralPattern final : public Pattern {
 public:
  explicit LiteralPattern(std::string_view literal) : literal_(literal) {}

  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    if (literal_.empty()) {
      for (size_t at = 0; at < text.size(); at += utf8::sizeAt(text, at)) matches.push(spanOf(at, at));
      matches.push(spanOf(text.size(), text.size()));
      return Gaps::kPossible;
    }
    for (size_t at = 0; (at = text.find(literal_, at)) != std::string_view::npos; at += literal_.size()) {
      matches.push(spanOf(at, at + literal_.size()));
    }
    return Gaps::kPossible;
  }

 private:
  std::string literal_;
};

}  // namespace

PatternPtr makeLiteralPattern(std::string_view literal) { return std::make_unique<LiteralPattern>(literal); }

}  // namespace scitok
