#include "loaders/tokenizer_json/sections.h"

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

spec::Stage readSplitter(const Json& component) {
  using enum spec::CharacterClass;
  const std::string_view type = component["type"].string();
  if (type == "Whitespace") return spec::keepMatches({spec::Pattern::kWord});
  if (type == "WhitespaceSplit") return spec::Split{spec::anyOf(kSpace), SplitBehaviour::kRemoved};
  if (type == "Punctuation")
    return spec::Split{spec::anyOf(kPunctuation), readBehaviour(component["behavior"])};
  if (type == "CharDelimiterSplit")
    return spec::Split{spec::literal(readCharacter(component["delimiter"])), SplitBehaviour::kRemoved};
  if (type == "FixedLength") return spec::FixedLength{component["length"].integerOr(5, 1, INT32_MAX)};
  if (type == "Digits") {
    return spec::Split{spec::anyOf(kNumber), component["individual_digits"].boolean()
                                                 ? SplitBehaviour::kIsolated
                                                 : SplitBehaviour::kContiguous};
  }
  if (type == "Split") {
    return spec::Split{readPattern(component["pattern"]), readBehaviour(component["behavior"]),
                       component["invert"].booleanOr(false)};
  }
  rejectType(component);
}

}  // namespace

void readPreTokenizer(const Json& section, const Overrides& overrides, spec::Stages& splitters) {
  for (const Json& component : componentsOf(section, "pretokenizers")) {
    const std::string_view type = component["type"].string();
    if (type == "ByteLevel") {
      const bool alone = section["type"].string() != "Sequence";
      const bool addsPrefixSpace = alone && overrides.addsPrefixSpace
                                       ? *overrides.addsPrefixSpace
                                       : component["add_prefix_space"].boolean();
      addByteLevelSplitter(splitters, addsPrefixSpace, component["use_regex"].booleanOr(true));
    } else if (type == "Metaspace") {
      addMetaspace(splitters, readCharacter(component["replacement"]), readPrependScheme(component),
                   component["split"].booleanOr(true));
    } else if (type == "BertPreTokenizer") {
      addBertSplitter(splitters);
    } else {
      splitters.add(readSplitter(component));
    }
  }
}

}  // namespace scitok
