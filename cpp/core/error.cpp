#include "core/error.h"

#include "core/utf8.h"

namespace scitok {

void MessagePart::appendTo(std::string& out) const {
  if (number_) {
    out += std::to_string(*number_);
  } else {
    out += text_;
  }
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
