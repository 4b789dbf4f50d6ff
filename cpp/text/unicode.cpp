#include "text/unicode.h"

#include <memory>

#include "core/utf8.h"
#include "text/host.h"

namespace scitok::unicode {

uint16_t lookUp(char32_t code) {
  constexpr uint16_t kKnown = 1 << 15;
  constexpr size_t kPageSize = 1024;
  using Page = std::array<uint16_t, kPageSize>;
  static std::array<std::unique_ptr<Page>, 0x110000 / kPageSize> pages;

  std::unique_ptr<Page>& page = pages[code / kPageSize];
  if (!page) page = std::make_unique<Page>();
  uint16_t& properties = (*page)[code % kPageSize];
  if (properties == 0) properties = host::propertiesOf(code) | kKnown;
  return properties;
}

// A run mostly repeats one character, which the predicate is then asked about once.
constexpr char32_t kNoCharacter = 0x110000;

size_t skip(std::string_view text, size_t from, Predicate matches) {
  for (char32_t matched = kNoCharacter; from < text.size();) {
    const utf8::Char next = utf8::charAt(text, from);
    if (next.code != matched && !matches(next.code)) break;
    matched = next.code;
    from += next.size;
  }
  return from;
}

size_t skipBack(std::string_view text, size_t end, Predicate matches) {
  for (char32_t matched = kNoCharacter; end > 0;) {
    const utf8::Char last = utf8::charBefore(text, end);
    if (last.code != matched && !matches(last.code)) break;
    matched = last.code;
    end -= last.size;
  }
  return end;
}

Span trim(std::string_view text, Predicate matches) {
  const size_t end = skipBack(text, text.size(), matches);
  return spanOf(skip(text.substr(0, end), 0, matches), end);
}

}  // namespace scitok::unicode
