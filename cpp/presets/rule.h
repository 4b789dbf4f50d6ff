#pragma once

#include "formats/json.h"
#include "spec/spec.h"

namespace scitok {

// Lays a preset's rule over what its files gave, or over an empty Spec. The rules are the table in
// js/src/presets, and `Rule` there explains each field.
void applyRule(const Json& rule, Spec& spec);

}  // namespace scitok
