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

size_t skip(std::string_view text, size_t from, Predicate matches) {
  while (from < text.size() && matches(utf8::charAt(text, from).code)) from += utf8::sizeAt(text, from);
  return from;
}

size_t skipBack(std::string_view text, size_t end, Predicate matches) {
  while (end > 0 && matches(utf8::charBefore(text, end).code)) end = utf8::startOf(text, end - 1);
  return end;
}

Span trim(std::string_view text, Predicate matches) {
  const size_t end = skipBack(text, text.size(), matches);
  return spanOf(skip(text.substr(0, end), 0, matches), end);
}

}  // namespace scitok::unicode
