// `Json` over values that JavaScript holds, in the place of formats/json.cpp and its parser. They are a
// preset's, or options that JavaScript has checked, so no type is checked here.
#include "formats/json.h"

#include "bindings/boundary.h"

// NOLINTBEGIN(readability-convert-member-functions-to-static): formats/json.h declares them
namespace scitok {

// js/src/engine/builtin.ts has these. A place is a number that it chose, and null if the value is absent.
SCITOK_IMPORT(member) const JsonPlace* hostMember(const JsonPlace* object, const char* key, uint32_t size);
SCITOK_IMPORT(item) const JsonPlace* hostItem(const JsonPlace* array, uint32_t index);
SCITOK_IMPORT(typeOf) JsonType hostTypeOf(const JsonPlace* value);
// That of a boolean too. Of an array, it is the length.
SCITOK_IMPORT(numberOf) double hostNumberOf(const JsonPlace* value);
// Writes a string into the input buffer, where it stays until the tokenizer is built, and fills in the view.
SCITOK_IMPORT(textOf) void hostTextOf(const JsonPlace* value, std::string_view* view);

bool Json::is(JsonType type) const { return hostTypeOf(place_) == type; }
bool Json::isWritten() const { return place_ != nullptr; }
Json::operator bool() const { return !is(JsonType::kNull); }
bool Json::isString() const { return is(JsonType::kString); }

Json Json::operator[](std::string_view key) const { return Json(hostMember(place_, key.data(), key.size())); }

bool Json::boolean() const { return number() != 0; }
double Json::number() const { return hostNumberOf(place_); }
uint32_t Json::integer(uint32_t /*least*/, uint32_t /*most*/) const {
  return static_cast<uint32_t>(number());
}

std::string_view Json::string() const {
  std::string_view view;
  hostTextOf(place_, &view);
  return view;
}

std::vector<Json> Json::items() const {
  std::vector<Json> items(static_cast<size_t>(number()));
  for (uint32_t index = 0; Json & item : items) item = Json(hostItem(place_, index++));
  return items;
}

// No stage of this module has a table of numbers.
std::vector<double> Json::numbers() const { return {}; }

std::vector<std::optional<std::string_view>> Json::strings() const {
  std::vector<std::optional<std::string_view>> strings(static_cast<size_t>(number()));
  for (uint32_t index = 0; auto& string : strings) {
    if (const Json item(hostItem(place_, index++)); item) string = item.string();
  }
  return strings;
}

void Json::reject(Message complaint, ErrorCode code) const { fail(code, complaint); }

}  // namespace scitok
// NOLINTEND(readability-convert-member-functions-to-static)
