#pragma once

#include "formats/json.h"
#include "spec/spec.h"

// A Spec as JSON. `Spec` in js/src/presets/spec.ts explains each field.
namespace scitok {

// Lays the JSON over what a model's files gave, or over an empty Spec. Throws for whatever `build` could not
// run safely, so the JSON may come from anyone.
void readSpec(const Json& json, Spec& spec);

// The base vocabulary alone, for files that only add to it.
void readTokens(const Json& json, Vocabulary& vocabulary);

// Without `withTables` it leaves out all that grows with the vocabulary. It does not change the Spec.
std::string writeSpec(Spec& spec, bool withTables);

}  // namespace scitok
