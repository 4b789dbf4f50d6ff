#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace scitok {

struct JsonPlace;

enum class JsonType : uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

// A value in a JSON file, which knows its place there, so that a wrong type is a good error. It is a view,
// good while its `JsonDocument` lives. The loaders make hundreds, and so need no code to clean up after them.
class Json {
 public:
  // An absent value.
  Json() = default;
  explicit Json(const JsonPlace* place) : place_(place) {}

  // Absent if this value is absent or null, or lacks the key.
  Json operator[](std::string_view key) const;
  [[gnu::noinline]] Json operator[](const char* key) const { return (*this)[std::string_view(key)]; }
  // Whether it is written in the file, if only as null.
  [[nodiscard]] bool isWritten() const;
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
  // For long arrays, whose items get no place of their own. A null is NaN, or no string.
  [[nodiscard]] std::vector<double> numbers() const;
  [[nodiscard]] std::vector<std::optional<std::string_view>> strings() const;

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
  [[nodiscard]] bool is(JsonType type) const;
  void expect(JsonType type, const char* expected) const;
  // The indices in the document of an array's or an object's values.
  [[nodiscard]] std::vector<uint32_t> children(JsonType type, const char* expected) const;

  const JsonPlace* place_ = nullptr;
};

// Owns a file's values.
class JsonDocument {
 public:
  struct Contents;

  // `file` is for errors, and must be a literal.
  explicit JsonDocument(std::string_view file);
  JsonDocument(JsonDocument&& other) noexcept;
  JsonDocument& operator=(JsonDocument&& other) noexcept;
  ~JsonDocument();

  // Values are added in the order of their text. `key` counts inside an object, where the last of a name
  // wins. An array or an object takes the values that follow, until it is closed.
  void add(JsonType type, std::string_view key, double number = 0, std::string_view text = {});
  void close();
  // How many arrays and objects are open.
  [[nodiscard]] size_t depth() const;
  [[nodiscard]] bool isInObject() const;

  [[nodiscard]] Json root() const&;
  [[nodiscard]] Json root() const&& = delete;

 private:
  std::unique_ptr<Contents> contents_;
};

}  // namespace scitok
