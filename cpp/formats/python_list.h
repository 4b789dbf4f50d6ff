#pragma once

#include <string_view>

#include "core/string_list.h"

namespace scitok {

// The list of string literals that Python source assigns to `name` at the start of a line. The source is
// read as data: nothing else in it has any effect.
StringList parsePythonList(std::string_view source, std::string_view name);

}  // namespace scitok
