#include "formats/lines.h"

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "core/utf8.h"
#include "text/unicode.h"

namespace scitok {

StringList parseLines(std::string_view text) {
  if (text.starts_with(utf8::kByteOrderMark)) text.remove_prefix(utf8::kByteOrderMark.size());
  StringList lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (!utf8::isValid(line) || line.find('\0') != std::string_view::npos) {
      fail(ErrorCode::kInvalidModel, {"line ", lines.size() + 1, " is not UTF-8 text"});
    }
    if (lines.size() == limits::kVocabulary)
      fail(ErrorCode::kLimit, {"the file is over the limit of ", limits::kVocabulary, " lines"});
    lines.add(line);
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

bool addMerge(std::string_view merge, StringList& halves) {
  const size_t space = merge.find(' ');
  if (space == std::string_view::npos || space != merge.rfind(' ')) return false;
  halves.add(merge.substr(0, space));
  halves.add(merge.substr(space + 1));
  return true;
}

StringList parseMerges(std::string_view text) {
  const StringList lines = parseLines(text);
  if (lines.size() == 0) fail(ErrorCode::kInvalidModel, {"the file is empty"});
  // transformers skips the first line, whatever it holds, and a last one that has no end.
  const size_t count = lines.size() - (text.ends_with('\n') || text.ends_with('\r') ? 0 : 1);
  StringList halves;
  StringList skipped;
  for (size_t i = 1; i < lines.size(); ++i) {
    const Span kept = unicode::trim(lines[i], unicode::isPythonSpace);
    if (!kept.empty() && !addMerge(slice(lines[i], kept.start, kept.end), i < count ? halves : skipped)) {
      fail(ErrorCode::kInvalidModel, {"line ", i + 1, " is cut or not a pair of tokens: ", quote(lines[i])});
    }
  }
  return halves;
}

}  // namespace scitok
