#include "formats/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace scitok {

Json::Json(std::shared_ptr<const nlohmann::json> root, std::string_view file)
    : root_(std::move(root)), value_(root_.get()), file_(file) {}
// Out of line, since the loaders make and drop hundreds of these and the module should stay small.
Json::Json(const Json& other) = default;
Json& Json::operator=(const Json& other) = default;
Json::~Json() = default;

Json Json::child(const nlohmann::json* value, Message step) const {
  Json result = *this;
  result.value_ = value;
  result.path_ += concat(step);
  return result;
}

void Json::reject(Message complaint, ErrorCode code) const {
  failIn(file_, file_.empty() ? ErrorCode::kInvalidArgument : code,
         {path_.empty() ? "the top level" : path_.c_str(), " ", concat(complaint)});
}

void Json::expect(bool holds, const char* expected) const {
  if (holds) return;
  if (!isWritten()) reject({"is missing"});
  reject({"must be ", expected, ", but is of type ", value_->type_name()});
}

Json::operator bool() const { return isWritten() && !value_->is_null(); }
bool Json::isString() const { return isWritten() && value_->is_string(); }
bool Json::isArray() const { return isWritten() && value_->is_array(); }

Json Json::operator[](std::string_view key) const {
  const nlohmann::json* member = nullptr;
  if (*this) {
    expect(value_->is_object(), "an object");
    const auto& members = *value_->get_ptr<const nlohmann::json::object_t*>();
    if (const auto found = members.find(key); found != members.end()) member = &found->second;
  }
  return child(member, {path_.empty() ? "" : ".", key});
}

std::string_view Json::string() const {
  expect(isString(), "a string");
  return *value_->get_ptr<const std::string*>();
}

bool Json::boolean() const {
  expect(isWritten() && value_->is_boolean(), "true or false");
  return *value_->get_ptr<const bool*>();
}

double Json::number() const {
  expect(isWritten() && value_->is_number(), "a number");
  return *value_->get_ptr<const double*>();
}

uint32_t Json::integer(uint32_t least, uint32_t most) const {
  const double value = number();
  if (value < least || value > most || value != std::floor(value))
    reject({"must be a whole number from ", least, " to ", most});
  return static_cast<uint32_t>(value);
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  if (!*this) return items;
  expect(isArray(), "an array");
  for (const auto& item : *value_->get_ptr<const nlohmann::json::array_t*>())
    items.push_back(child(&item, {"[", items.size(), "]"}));
  return items;
}

std::vector<std::string_view> Json::keys() const {
  std::vector<std::string_view> keys;
  if (!*this) return keys;
  expect(value_->is_object(), "an object");
  for (const auto& member : *value_->get_ptr<const nlohmann::json::object_t*>())
    keys.emplace_back(member.first);
  return keys;
}

}  // namespace scitok
