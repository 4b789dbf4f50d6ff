#pragma once

#include <concepts>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/features.h"

namespace scitok {

enum class ErrorCode : uint8_t {
  kInvalidArgument,
  kInvalidInput,
  kInvalidModel,
  kUnsupported,
  kNotFound,
  kLimit
};

// What the core throws, apart from std::bad_alloc.
struct Error : std::exception {
  Error(ErrorCode code, std::string message, std::optional<uint32_t> offset = std::nullopt)
      : code(code), message(std::move(message)), offset(offset) {}
  [[nodiscard]] const char* what() const noexcept override { return message.c_str(); }

  ErrorCode code;
  std::string message;
  std::string file;                // of a model
  std::optional<uint32_t> offset;  // in the input
  std::optional<uint32_t> row;     // in the batch
  bool isInPair = false;           // in the row's second sequence
};

// Text or a number. Messages are lists of these, which keeps the code at each throw small.
class MessagePart {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  MessagePart(const char* text) : MessagePart(std::string_view(text)) {}
  MessagePart(const std::string& text) : MessagePart(std::string_view(text)) {}
  MessagePart(std::string_view text) : text_(text.data()), value_(static_cast<int64_t>(text.size())) {}
  MessagePart(std::integral auto number) : text_(&kNumber), value_(static_cast<int64_t>(number)) {}
  // NOLINTEND(google-explicit-constructor)

  void appendTo(std::string& out) const;

 private:
  static constexpr char kNumber = 0;

  const char* text_;  // the address of kNumber, for a number
  int64_t value_;     // the number, or the text's size
};

using Message = std::initializer_list<MessagePart>;

std::string concat(Message parts);

// Text from a file or a user, in quotes and cut to a length that suits a message.
std::string quote(std::string_view text);

[[noreturn]] void fail(ErrorCode code, Message message);
// For a fault at a place in the input. JavaScript ends the message with that place.
[[noreturn]] void fail(ErrorCode code, uint32_t offset, Message message);
[[noreturn]] void failIn(std::string_view file, ErrorCode code, Message message);

// Runs `read`, and lays any error that names no file yet at this one.
template <typename Read>
auto inFile(std::string_view file, Read read) {
  if (!kHasAllStages) return read();
  try {
    return read();
  } catch (Error& error) {
    if (error.file.empty()) error.file = file;
    throw;
  }
}

}  // namespace scitok
