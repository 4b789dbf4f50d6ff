#include "formats/python_list.h"

#include <algorithm>

#include "core/error.h"
#include "formats/lines.h"

namespace scitok {
namespace {

constexpr std::string_view kBlanks = " \t";

void skipBlanks(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
}

// What follows `name = [` or `name: list[str] = [`, if the line is that.
std::optional<std::string_view> afterAssignment(std::string_view line, std::string_view name) {
  if (!line.starts_with(name)) return std::nullopt;
  line.remove_prefix(name.size());
  skipBlanks(line);
  if (line.starts_with(':')) line.remove_prefix(std::min(line.size(), line.find('=')));
  if (!line.starts_with('=')) return std::nullopt;
  line.remove_prefix(1);
  skipBlanks(line);
  return line.starts_with('[') ? std::optional(line.substr(1)) : std::nullopt;
}

class LiteralReader {
 public:
  // Returns whether the list ends on this line.
  bool readLine(std::string_view line, size_t number) {
    number_ = number;
    for (skipBlanks(line); !line.empty() && line.front() != '#'; skipBlanks(line)) {
      if (line.front() != ',' && line.front() != ']') {
        readLiteral(line);
        continue;
      }
      if (item_) items.add(*std::exchange(item_, std::nullopt));
      if (line.front() == ']') return true;
      line.remove_prefix(1);
    }
    return false;
  }

  StringList items;

 private:
  // Literals with no comma between them are one item, as in Python.
  void readLiteral(std::string_view& line) {
    const bool raw = line.starts_with('r');
    line.remove_prefix(raw ? 1 : 0);
    if (!line.starts_with('"') && !line.starts_with('\'')) reject("something other than a string literal");
    std::string& item = item_ ? *item_ : item_.emplace();
    size_t at = 1;
    for (; at < line.size() && line[at] != line.front(); ++at) {
      if (line[at] == '\\' && at + 1 < line.size()) {
        const char escaped = line[++at];
        const bool literal = escaped == '\\' || escaped == '"' || escaped == '\'';
        if (!raw && std::string_view("abfnrtvxuUN01234567").find(escaped) != std::string_view::npos)
          reject("an escape that no token needs");
        if (raw || !literal) item += '\\';
      }
      item += line[at];
    }
    if (at == line.size()) reject("a string with no end");
    line.remove_prefix(at + 1);
  }

  [[noreturn]] void reject(const char* found) const {
    fail(ErrorCode::kInvalidModel, {"line ", number_, " has ", found});
  }

  std::optional<std::string> item_;
  size_t number_ = 0;
};

}  // namespace

StringList parsePythonList(std::string_view source, std::string_view name) {
  const StringList lines = parseLines(source);
  LiteralReader reader;
  bool started = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::optional<std::string_view> line = started ? lines[i] : afterAssignment(lines[i], name);
    started = line.has_value();
    if (line && reader.readLine(*line, i + 1)) return std::move(reader.items);
  }
  fail(ErrorCode::kInvalidModel, {"the list ", name, started ? " is cut short" : " is missing"});
}

}  // namespace scitok
