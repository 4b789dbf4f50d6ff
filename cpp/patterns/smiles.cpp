#include "patterns/patterns.h"

namespace scitok {
namespace {

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }

class SmilesPattern final : public Pattern {
 public:
  explicit SmilesPattern(SmilesDialect dialect) : isExtended_(dialect == SmilesDialect::kExtended) {
    for (const char symbol : std::string_view("BCNOSPFIbcnosp().=#-+\\/:~@?*$0123456789"))
      isPlain_[symbol] = true;
    completes_['r'] = 'B';
    completes_['l'] = 'C';
    if (dialect >= SmilesDialect::kArrow) completes_['>'] = '>';
    isPlain_['|'] = isExtended_;
  }

  void findAll(std::string_view text, Buffer<Span>& matches) const override {
    // Remembering the next "]" keeps a long run of "[" linear.
    size_t closing = 0;
    Span* const first = matches.room(text.size());
    Span* match = first;
    for (size_t at = 0; at < text.size();) {
      const uint8_t byte = byteAt(text, at);
      if (isPlain_[byte]) [[likely]] {
        *match++ = spanOf(at, at + 1);
        ++at;
        continue;
      }
      size_t end = at;
      if (match != first && match[-1] == spanOf(at - 1, at) && completes_[byte] == text[at - 1]) {
        match[-1].end = ++at;
        continue;
      }
      if (byte == '>') {
        ++end;
      } else if (byte == '[') {
        if (closing <= at) closing = text.find(']', at);
        if (closing != std::string_view::npos && closing > at + 1) end = closing + 1;
      } else if (byte == '%') {
        end += ringLabelSize(text.substr(at));
      }
      if (end > at) *match++ = spanOf(at, end);
      at = std::max(end, at + 1);
    }
    matches.advance(match - first);
  }

  [[nodiscard]] bool ignoresContext() const override { return true; }

 private:
  // Of the label that begins the text, or 0.
  [[nodiscard]] size_t ringLabelSize(std::string_view text) const {
    if (text.size() >= 3 && isDigit(text[1]) && isDigit(text[2])) return 3;
    const bool isLong = isExtended_ && text.size() >= 6 && text[1] == '(' && isDigit(text[2]) &&
                        isDigit(text[3]) && isDigit(text[4]) && text[5] == ')';
    return isLong ? 6 : 0;
  }

  bool isExtended_;
  std::array<bool, 256> isPlain_{};    // starts a match, whatever is around it
  std::array<char, 256> completes_{};  // the symbol that a byte is the second half of
};

}  // namespace

PatternPtr makeSmilesPattern(SmilesDialect dialect) { return std::make_unique<SmilesPattern>(dialect); }

}  // namespace scitok
