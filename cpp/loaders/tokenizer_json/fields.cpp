#include "core/limits.h"
#include "core/utf8.h"
#include "loaders/tokenizer_json/sections.h"

namespace scitok {

std::vector<Json> componentsOf(const Json& section, std::string_view members) {
  std::vector<Json> components;
  std::vector<Json> pending;
  if (section) pending.push_back(section);
  while (!pending.empty()) {
    const Json component = pending.back();
    pending.pop_back();
    if (component["type"].string() != "Sequence") {
      components.push_back(component);
    } else if (component[members]) {
      const std::vector<Json> items = component[members].items();
      for (size_t i = items.size(); i-- > 0;) pending.push_back(items[i]);
    } else {
      component[members].reject({"is missing"});
    }
    if (components.size() > limits::kComponents)
      section.reject({"is over the limit of ", limits::kComponents, " components"}, ErrorCode::kLimit);
  }
  return components;
}

void rejectType(const Json& component) {
  component["type"].reject({quote(component["type"].string()), " is not supported"}, ErrorCode::kUnsupported);
}

spec::Pattern readPattern(const Json& pattern) {
  if (pattern["Regex"]) return spec::regex(pattern["Regex"].string());
  return spec::literal(pattern["String"].string());
}

std::string_view readCharacter(const Json& value) {
  if (utf8::length(value.string()) != 1) value.reject({"must be one character"});
  return value.string();
}

PrependScheme readPrependScheme(const Json& metaspace) {
  if (!metaspace["add_prefix_space"].booleanOr(true)) return PrependScheme::kNever;
  const std::string_view scheme = metaspace["prepend_scheme"].stringOr("always");
  if (scheme == "always") return PrependScheme::kAlways;
  if (scheme == "first") return PrependScheme::kFirst;
  if (scheme != "never")
    metaspace["prepend_scheme"].reject({quote(scheme), " is not supported"}, ErrorCode::kUnsupported);
  return PrependScheme::kNever;
}

}  // namespace scitok
