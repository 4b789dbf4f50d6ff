#include "core/error.h"

#include <array>
#include <cstdlib>

#include "core/utf8.h"

namespace scitok {

void MessagePart::appendTo(std::string& out) const {
  if (text_ != &kNumber) {
    out.append(text_, static_cast<size_t>(value_));
    return;
  }
  // std::to_string would add its tables to the module.
  std::array<char, 20> digits{};
  size_t first = digits.size();
  for (int64_t rest = value_; first == digits.size() || rest != 0; rest /= 10)
    digits[--first] = static_cast<char>('0' + std::abs(rest % 10));
  if (value_ < 0) digits[--first] = '-';
  out.append(&digits[first], digits.size() - first);
}

std::string concat(Message parts) {
  std::string text;
  for (const MessagePart& part : parts) part.appendTo(text);
  return text;
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 60;
  std::string shown = utf8::repair(text.substr(0, kLongest));
  for (char& c : shown) {
    if (static_cast<uint8_t>(c) < ' ' || c == '\x7f') c = '?';
  }
  return concat({"\"", shown, text.size() > kLongest ? "...\"" : "\""});
}

void fail(ErrorCode code, Message message) { throw Error(code, concat(message)); }

void fail(ErrorCode code, uint32_t offset, Message message) { throw Error(code, concat(message), offset); }

void failIn(std::string_view file, ErrorCode code, Message message) {
  Error error(code, concat(message));
  error.file = file;
  throw std::move(error);
}

}  // namespace scitok
