#include <bit>

#include "patterns/patterns.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }

class SmilesPattern final : public Pattern {
 public:
  explicit SmilesPattern(SmilesDialect dialect)
      : isExtended_(dialect == SmilesDialect::kExtended), plain_("BCNOSPFIbcnosp().=#-+\\/:~@?*$0123456789") {
    completes_['r'] = 'B';
    completes_['l'] = 'C';
    if (dialect >= SmilesDialect::kArrow) completes_['>'] = '>';
    if (isExtended_) plain_.add('|');
  }

  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    // Remembering the next "]" keeps a long run of "[" linear.
    size_t closing = 0;
    Gaps gaps = Gaps::kNone;
    Span* const first = matches.room(text.size() + kLanes);
    Span* match = first;
    for (size_t at = 0; at < text.size();) {
      const uint8_t byte = byteAt(text, at);
      if (plain_.has(byte)) [[likely]] {
        const size_t count = matchPlainRun(text, at, match);
        match += count;
        at += count;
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
      if (end > at) {
        *match++ = spanOf(at, end);
      } else {
        gaps = Gaps::kPossible;
        end = endOfRepeats(text, at);
        // Only the last "%" of a run can have digits after it.
        if (byte == '%' && end > at + 1) --end;
      }
      at = end;
    }
    matches.advance(match - first);
    return gaps;
  }

  [[nodiscard]] bool ignoresContext() const override { return true; }

 private:
  // Writes sixteen matches of one byte from `at` on, and returns how many of them hold. The first does.
  size_t matchPlainRun(std::string_view text, size_t at, Span* out) const {
    v128_t two = wasm_i32x4_add(wasm_u32x4_splat(at), wasm_u32x4_const(0, 1, 1, 2));
#pragma unroll
    for (size_t i = 0; i < kLanes; i += 2, two = wasm_i32x4_add(two, wasm_u32x4_splat(2)))
      wasm_v128_store(out + i, two);
    if (text.size() < kLanes) return 1;
    const size_t block = std::min(at, text.size() - kLanes);
    return std::countr_one(plain_.maskOf(&text[block]) >> (at - block));
  }

  // Of the label that begins the text, or 0.
  [[nodiscard]] size_t ringLabelSize(std::string_view text) const {
    if (text.size() >= 3 && isDigit(text[1]) && isDigit(text[2])) return 3;
    const bool isLong = isExtended_ && text.size() >= 6 && text[1] == '(' && isDigit(text[2]) &&
                        isDigit(text[3]) && isDigit(text[4]) && text[5] == ')';
    return isLong ? 6 : 0;
  }

  bool isExtended_;
  ByteSet plain_;                      // starts a match, whatever is around it
  std::array<char, 256> completes_{};  // the symbol that a byte is the second half of
};

}  // namespace

PatternPtr makeSmilesPattern(SmilesDialect dialect) { return std::make_unique<SmilesPattern>(dialect); }

}  // namespace scitok
