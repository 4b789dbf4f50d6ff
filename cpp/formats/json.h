#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace scitok {

// A value in a JSON file, which knows its place there, so that a wrong type is a good error.
class Json {
 public:
  // An absent value.
  Json() = default;
  Json(std::shared_ptr<const nlohmann::json> root, std::string_view file);
  Json(const Json& other);
  Json& operator=(const Json& other);
  ~Json();

  // Absent if this value is absent or null, or lacks the key.
  Json operator[](std::string_view key) const;
  // Whether it is written in the file, if only as null.
  [[nodiscard]] bool isWritten() const { return value_ != nullptr; }
  // Whether it is there and not null.
  explicit operator bool() const;
  [[nodiscard]] bool isString() const;
  [[nodiscard]] bool isArray() const;

  [[nodiscard]] std::string_view string() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] uint32_t integer(uint32_t least, uint32_t most) const;
  // An array's items. Here and in `keys`, an absent or null value has none.
  [[nodiscard]] std::vector<Json> items() const;
  [[nodiscard]] std::vector<std::string_view> keys() const;

  [[nodiscard]] std::string_view stringOr(std::string_view fallback) const {
    return *this ? string() : fallback;
  }
  [[nodiscard]] bool booleanOr(bool fallback) const { return *this ? boolean() : fallback; }
  [[nodiscard]] double numberOr(double fallback) const { return *this ? number() : fallback; }
  [[nodiscard]] uint32_t integerOr(uint32_t fallback, uint32_t least, uint32_t most) const {
    return *this ? integer(least, most) : fallback;
  }

  // Throws "<path> <complaint>". Without a file the values are a caller's options, and so is the blame.
  [[noreturn]] void reject(Message complaint, ErrorCode code = ErrorCode::kInvalidModel) const;

 private:
  [[nodiscard]] Json child(const nlohmann::json* value, Message step) const;
  void expect(bool holds, const char* expected) const;

  std::shared_ptr<const nlohmann::json> root_;
  const nlohmann::json* value_ = nullptr;
  std::string_view file_;  // a literal
  std::string path_;
};

}  // namespace scitok
