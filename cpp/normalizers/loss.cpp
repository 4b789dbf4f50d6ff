#include "normalizers/loss.h"

#include <algorithm>

#include "core/utf8.h"
#include "text/host.h"
#include "text/unicode.h"

namespace scitok {
namespace {

char folded(char letter) {
  const char upper = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 0x20) : letter;
  return upper == 'U' ? 'T' : upper;
}

// White space, letter case, T for U and the order of accents carry no information of their own.
bool saysTheSame(std::string_view text, std::string_view replacement) {
  if (unicode::trim(text, unicode::isSpace).empty() || replacement.find(text) != std::string_view::npos)
    return true;
  if (std::ranges::equal(text, replacement, {}, folded, folded)) return true;
  if (utf8::findNonAscii(text) == text.size()) return false;
  const auto plain = [](std::string_view any) {
    return host::transform(host::Transform::kLower, host::transform(host::Transform::kNfd, any));
  };
  return plain(text) == plain(replacement);
}

}  // namespace

void replaceAndReport(Rewrite& rewrite, size_t start, size_t end, std::string_view replacement) {
  rewrite.replace(start, end, replacement);
  // A plain call learns of what is dropped, too.
  const bool matters = rewrite.keepsOffsets() || replacement.empty();
  if (matters && !saysTheSame(slice(rewrite.source().text, start, end), replacement)) {
    rewrite.report(replacement.empty() ? NoticeCode::kDropped : NoticeCode::kReplaced, start, end);
  }
}

}  // namespace scitok
