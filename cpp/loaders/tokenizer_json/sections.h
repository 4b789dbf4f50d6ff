#pragma once

#include "formats/json_parser.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

// The readers of tokenizer.json's sections.
namespace scitok {

void readNormalizer(const Json& section, const Overrides& overrides, spec::Pipeline& pipeline);
void readPreTokenizer(const Json& section, const Overrides& overrides, spec::Stages& splitters);
void readModel(const TokenizerJson& file, Spec& spec);
void readPostProcessor(const Json& section, Spec& spec);
void readDecoder(const Json& section, Spec& spec);

// The components of a section, with each Sequence opened. `members` is the key of a Sequence's list.
std::vector<Json> componentsOf(const Json& section, std::string_view members);
[[noreturn]] void rejectType(const Json& component);
// From {"String": ...} or {"Regex": ...}.
spec::Pattern readPattern(const Json& pattern);
std::string_view readCharacter(const Json& value);
PrependScheme readPrependScheme(const Json& metaspace);

}  // namespace scitok
