#pragma once

#include "formats/json_parser.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

// The readers of tokenizer.json's sections.
namespace scitok {

// A last pre-tokenizer whose work the model may take over.
enum class Handover : uint8_t { kNone, kByteLevel, kEveryCharacter };

void readNormalizer(const Json& section, const Overrides& overrides, Blueprint& blueprint);
// Leaves out the stage that it hands over.
Handover readPreTokenizer(const Json& section, const Overrides& overrides, Blueprint& blueprint);
void readModel(const TokenizerJson& file, Handover handover, Blueprint& blueprint);
void readPostProcessor(const Json& section, Blueprint& blueprint);
void readDecoder(const Json& section, Blueprint& blueprint);

// The components of a section, with each Sequence opened. `members` is the key of a Sequence's list.
std::vector<Json> componentsOf(const Json& section, std::string_view members);
[[noreturn]] void rejectType(const Json& component);
// From {"String": ...} or {"Regex": ...}.
PatternPtr readPattern(const Json& pattern);
std::string_view readCharacter(const Json& value);
PrependScheme readPrependScheme(const Json& metaspace);

}  // namespace scitok
