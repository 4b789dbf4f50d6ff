#include "loaders/tokenizer_json/sections.h"
#include "normalizers/normalizers.h"
#include "patterns/patterns.h"

namespace scitok {
namespace {

SplitBehaviour readBehaviour(const Json& value) {
  constexpr std::array<std::string_view, 5> kNames{"Removed", "Isolated", "MergedWithPrevious",
                                                   "MergedWithNext", "Contiguous"};
  const auto* name = std::ranges::find(kNames, value.stringOr("Isolated"));
  if (name == kNames.end())
    value.reject({quote(value.string()), " is not supported"}, ErrorCode::kUnsupported);
  return static_cast<SplitBehaviour>(name - kNames.begin());
}

StagePtr readSplitter(const Json& component) {
  const std::string_view type = component["type"].string();
  if (type == "Whitespace") return makeKeepMatches(makeWordPattern());
  if (type == "WhitespaceSplit")
    return makeSplit(makeCharacterPattern(unicode::isSpace), SplitBehaviour::kRemoved);
  if (type == "Punctuation")
    return makeSplit(makeCharacterPattern(unicode::isPunctuation), readBehaviour(component["behavior"]));
  if (type == "CharDelimiterSplit")
    return makeSplit(makeLiteralPattern(readCharacter(component["delimiter"])), SplitBehaviour::kRemoved);
  if (type == "FixedLength") return makeFixedLength(component["length"].integerOr(5, 1, INT32_MAX));
  if (type == "Digits") {
    return makeSplit(
        makeCharacterPattern([](char32_t code) { return unicode::is(code, unicode::kNumber); }),
        component["individual_digits"].boolean() ? SplitBehaviour::kIsolated : SplitBehaviour::kContiguous);
  }
  if (type == "Split") {
    return makeSplit(readPattern(component["pattern"]), readBehaviour(component["behavior"]),
                     component["invert"].booleanOr(false));
  }
  rejectType(component);
}

bool isolatesEveryCharacter(const Json& component) {
  if (component["type"].string() != "Split" ||
      readBehaviour(component["behavior"]) != SplitBehaviour::kIsolated)
    return false;
  const Json pattern = component["pattern"];
  return pattern[pattern["Regex"] ? "Regex" : "String"].string().empty();
}

// MoLFormer keeps the matches of a pattern, and then isolates them again.
bool repeatsSplit(const Json& before, const Json& component) {
  const auto isRegexSplit = [](const Json& split, SplitBehaviour behaviour) {
    return split["type"].string() == "Split" && split["pattern"]["Regex"] &&
           readBehaviour(split["behavior"]) == behaviour;
  };
  return isRegexSplit(before, SplitBehaviour::kRemoved) && before["invert"].booleanOr(false) &&
         isRegexSplit(component, SplitBehaviour::kIsolated) &&
         before["pattern"]["Regex"].string() == component["pattern"]["Regex"].string() &&
         readPattern(component["pattern"])->ignoresContext();
}

}  // namespace

Handover readPreTokenizer(const Json& section, const Overrides& overrides, Blueprint& blueprint) {
  const std::vector<Json> components = componentsOf(section, "pretokenizers");
  for (size_t i = 0; i < components.size(); ++i) {
    const Json& component = components[i];
    const std::string_view type = component["type"].string();
    const bool last = i + 1 == components.size();
    if (type == "ByteLevel") {
      const bool alone = section["type"].string() != "Sequence";
      const bool addsPrefixSpace = alone && overrides.addsPrefixSpace
                                       ? *overrides.addsPrefixSpace
                                       : component["add_prefix_space"].boolean();
      addByteLevelSplitter(blueprint, addsPrefixSpace, component["use_regex"].booleanOr(true));
      if (last) return Handover::kByteLevel;
      blueprint.splitters.push_back(makeByteLevel());
    } else if (type == "Metaspace") {
      addMetaspace(blueprint, readCharacter(component["replacement"]), readPrependScheme(component),
                   component["split"].booleanOr(true));
    } else if (type == "BertPreTokenizer") {
      addBertSplitter(blueprint);
    } else if (last && isolatesEveryCharacter(component)) {
      return Handover::kEveryCharacter;
    } else if (i == 0 || !repeatsSplit(components[i - 1], component)) {
      blueprint.splitters.push_back(readSplitter(component));
    }
  }
  return Handover::kNone;
}

}  // namespace scitok
