#include "formats/json.h"

#include <cmath>
#include <forward_list>
#include <nlohmann/json.hpp>

namespace scitok {

struct JsonPlace {
  const nlohmann::json* value;  // null if it is absent
  JsonDocument::Contents* document;
  const JsonPlace* parent;
  std::string step;  // from the parent, such as ".model" or "[2]"
};

struct JsonDocument::Contents {
  nlohmann::json root;
  std::string_view file;
  JsonPlace top;
  std::forward_list<JsonPlace> visited;
};

namespace {

Json childOf(const JsonPlace& parent, const nlohmann::json* value, Message step) {
  return Json(
      &parent.document->visited.emplace_front(JsonPlace{value, parent.document, &parent, concat(step)}));
}

}  // namespace

JsonDocument::JsonDocument(nlohmann::json&& root, std::string_view file)
    : contents_(std::make_unique<Contents>()) {
  contents_->root = std::move(root);
  contents_->file = file;
  contents_->top = {&contents_->root, contents_.get()};
}
JsonDocument::JsonDocument(JsonDocument&& other) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&& other) noexcept = default;
JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const& { return Json(&contents_->top); }

void Json::reject(Message complaint, ErrorCode code) const {
  std::string path;
  for (const JsonPlace* place = place_; place != nullptr; place = place->parent) path.insert(0, place->step);
  const std::string_view file = place_ != nullptr ? place_->document->file : "";
  failIn(file, file.empty() ? ErrorCode::kInvalidArgument : code,
         {path.empty() ? "the top level" : path.c_str(), " ", concat(complaint)});
}

void Json::expect(bool holds, const char* expected) const {
  if (holds) return;
  if (!isWritten()) reject({"is missing"});
  reject({"must be ", expected, ", but is of type ", place_->value->type_name()});
}

bool Json::isWritten() const { return place_ != nullptr && place_->value != nullptr; }
Json::operator bool() const { return isWritten() && !place_->value->is_null(); }
bool Json::isString() const { return isWritten() && place_->value->is_string(); }
bool Json::isArray() const { return isWritten() && place_->value->is_array(); }

Json Json::operator[](std::string_view key) const {
  if (place_ == nullptr) return {};
  const nlohmann::json* member = nullptr;
  if (*this) {
    expect(place_->value->is_object(), "an object");
    const auto& members = *place_->value->get_ptr<const nlohmann::json::object_t*>();
    if (const auto found = members.find(key); found != members.end()) member = &found->second;
  }
  return childOf(*place_, member, {place_->parent == nullptr ? "" : ".", key});
}

std::string_view Json::string() const {
  expect(isString(), "a string");
  return *place_->value->get_ptr<const std::string*>();
}

bool Json::boolean() const {
  expect(isWritten() && place_->value->is_boolean(), "true or false");
  return *place_->value->get_ptr<const bool*>();
}

double Json::number() const {
  expect(isWritten() && place_->value->is_number(), "a number");
  return *place_->value->get_ptr<const double*>();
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
  for (const auto& item : *place_->value->get_ptr<const nlohmann::json::array_t*>())
    items.push_back(childOf(*place_, &item, {"[", items.size(), "]"}));
  return items;
}

std::vector<std::string_view> Json::keys() const {
  std::vector<std::string_view> keys;
  if (!*this) return keys;
  expect(place_->value->is_object(), "an object");
  for (const auto& member : *place_->value->get_ptr<const nlohmann::json::object_t*>())
    keys.emplace_back(member.first);
  return keys;
}

}  // namespace scitok
