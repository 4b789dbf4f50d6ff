#include "formats/json.h"

#include <array>
#include <cmath>
#include <forward_list>

#include "core/limits.h"
#include "core/token_map.h"

namespace scitok {
namespace {

struct JsonValue {
  double number;
  Span key;
  Span text;
  // The index of the first value that is not inside this one.
  uint32_t end;
  JsonType type;
};

constexpr std::array kJsonTypeNames{"null", "boolean", "number", "string", "array", "object"};

std::string memberName(Id object, std::string_view key) { return concat({object, ".", key}); }

}  // namespace

struct JsonPlace {
  Id index;  // of the value; kNoId if it is absent
  JsonDocument::Contents* document;
  const JsonPlace* parent;
  std::string step;  // from the parent, such as ".model" or "[2]"
};

struct JsonDocument::Contents {
  Span keep(std::string_view text) {
    texts += text;
    return spanOf(texts.size() - text.size(), texts.size());
  }
  [[nodiscard]] std::string_view textAt(Span span) const { return slice(texts, span.start, span.end); }

  std::string_view file;
  std::vector<JsonValue> values;
  std::string texts;
  // Each value of an object, by `memberName`.
  TokenMap members;
  std::vector<Id> open;
  JsonPlace top{kNoId, this};
  std::forward_list<JsonPlace> visited;
};

namespace {

Json childOf(const JsonPlace& parent, Id index, Message step) {
  return Json(
      &parent.document->visited.emplace_front(JsonPlace{index, parent.document, &parent, concat(step)}));
}

const JsonValue& valueAt(const JsonPlace& place) { return place.document->values[place.index]; }

}  // namespace

JsonDocument::JsonDocument(std::string_view file) : contents_(std::make_unique<Contents>()) {
  contents_->file = file;
}
JsonDocument::JsonDocument(JsonDocument&& other) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&& other) noexcept = default;
JsonDocument::~JsonDocument() = default;

void JsonDocument::add(JsonType type, std::string_view key, double number, std::string_view text) {
  Contents& all = *contents_;
  const auto index = static_cast<Id>(all.values.size());
  if (index == limits::kJsonValues)
    fail(ErrorCode::kLimit, {"the JSON is over the limit of ", limits::kJsonValues, " values"});
  if (isInObject()) all.members.set(memberName(all.open.back(), key), index);
  all.values.push_back({number, all.keep(isInObject() ? key : ""), all.keep(text), index + 1U, type});
  all.top.index = 0;
  if (type < JsonType::kArray) return;
  if (depth() == limits::kJsonDepth)
    fail(ErrorCode::kLimit, {"the JSON is nested over the limit of ", limits::kJsonDepth, " deep"});
  all.open.push_back(index);
}

void JsonDocument::close() {
  contents_->values[contents_->open.back()].end = contents_->values.size();
  contents_->open.pop_back();
}

size_t JsonDocument::depth() const { return contents_->open.size(); }

bool JsonDocument::isInObject() const {
  return depth() > 0 && contents_->values[contents_->open.back()].type == JsonType::kObject;
}

Json JsonDocument::root() const& { return Json(&contents_->top); }

void Json::reject(Message complaint, ErrorCode code) const {
  std::string path;
  for (const JsonPlace* place = place_; place != nullptr; place = place->parent) path.insert(0, place->step);
  const std::string_view file = place_ != nullptr ? place_->document->file : "";
  failIn(file, file.empty() ? ErrorCode::kInvalidArgument : code,
         {path.empty() ? "the top level" : path.c_str(), " ", concat(complaint)});
}

void Json::expect(JsonType type, const char* expected) const {
  if (is(type)) return;
  if (!isWritten()) reject({"is missing"});
  reject({"must be ", expected, ", but is of type ",
          kJsonTypeNames[static_cast<size_t>(valueAt(*place_).type)]});
}

bool Json::is(JsonType type) const { return isWritten() && valueAt(*place_).type == type; }
bool Json::isWritten() const { return place_ != nullptr && place_->index != kNoId; }
Json::operator bool() const { return isWritten() && !is(JsonType::kNull); }
bool Json::isString() const { return is(JsonType::kString); }
bool Json::isArray() const { return is(JsonType::kArray); }

Json Json::operator[](std::string_view key) const {
  if (place_ == nullptr) return {};
  if (*this) expect(JsonType::kObject, "an object");
  return childOf(*place_, place_->document->members.find(memberName(place_->index, key)),
                 {place_->parent == nullptr ? "" : ".", key});
}

std::string_view Json::string() const {
  expect(JsonType::kString, "a string");
  return place_->document->textAt(valueAt(*place_).text);
}

bool Json::boolean() const {
  expect(JsonType::kBoolean, "true or false");
  return valueAt(*place_).number != 0;
}

double Json::number() const {
  expect(JsonType::kNumber, "a number");
  return valueAt(*place_).number;
}

uint32_t Json::integer(uint32_t least, uint32_t most) const {
  const double value = number();
  if (value < least || value > most || value != std::floor(value))
    reject({"must be a whole number from ", least, " to ", most});
  return static_cast<uint32_t>(value);
}

std::vector<uint32_t> Json::children(JsonType type, const char* expected) const {
  std::vector<uint32_t> indices;
  if (!*this) return indices;
  expect(type, expected);
  for (uint32_t at = place_->index + 1; at < valueAt(*place_).end; at = place_->document->values[at].end)
    indices.push_back(at);
  return indices;
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  for (const uint32_t index : children(JsonType::kArray, "an array"))
    items.push_back(childOf(*place_, static_cast<Id>(index), {"[", items.size(), "]"}));
  return items;
}

std::vector<std::string_view> Json::keys() const {
  std::vector<std::string_view> keys;
  for (const uint32_t index : children(JsonType::kObject, "an object"))
    keys.push_back(place_->document->textAt(place_->document->values[index].key));
  return keys;
}

std::vector<double> Json::numbers() const {
  std::vector<double> numbers;
  for (const uint32_t index : children(JsonType::kArray, "an array")) {
    const JsonValue& value = place_->document->values[index];
    if (value.type != JsonType::kNumber && value.type != JsonType::kNull) reject({"must hold only numbers"});
    numbers.push_back(value.type == JsonType::kNull ? NAN : value.number);
  }
  return numbers;
}

std::vector<std::optional<std::string_view>> Json::strings() const {
  const std::vector<uint32_t> indices = children(JsonType::kArray, "an array");
  std::vector<std::optional<std::string_view>> strings(indices.size());
  for (size_t i = 0; i < indices.size(); ++i) {
    const JsonValue& value = place_->document->values[indices[i]];
    if (value.type == JsonType::kNull) continue;
    if (value.type != JsonType::kString) reject({"must hold only strings"});
    strings[i] = place_->document->textAt(value.text);
  }
  return strings;
}

}  // namespace scitok
