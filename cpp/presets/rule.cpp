#include "presets/rule.h"

#include "core/limits.h"
#include "spec/added_tokens.h"
#include "spec/entities.h"

namespace scitok {
namespace {

// The value's place among the names, as an enumerator.
template <typename Enum>
Enum choiceOf(const Json& value, std::initializer_list<std::string_view> names) {
  return static_cast<Enum>(value ? std::ranges::find(names, value.string()) - names.begin() : 0);
}

std::string stringOf(const Json& value) { return std::string(value.stringOr("")); }

Id idOf(const Json& token, const Spec& spec) {
  const Id id = spec.vocabulary.find(token.string());
  if (id == kNoId)
    fail(ErrorCode::kInvalidModel,
         {"the vocabulary lacks ", quote(token.string()), ", which this preset needs"});
  return id;
}

std::vector<Id> idsOf(const Json& tokens, const Spec& spec) {
  std::vector<Id> ids;
  for (const Json& token : tokens.items()) ids.push_back(idOf(token, spec));
  return ids;
}

void readTokens(const Json& rule, Spec& spec) {
  for (Id id = 0; const Json& token : rule["tokens"].items()) {
    if (token) spec.vocabulary.set(token.string(), id);
    ++id;
  }
  for (size_t role = 0; role < kRoleCount; ++role) {
    const Json token = rule["roles"][kRoleNames[role]];
    if (token) spec.vocabulary.setAdded(token.string(), spec.specialIds[role] = idOf(token, spec), true);
  }
  const Json found = rule["inline"];
  for (const std::string_view text : found.keys()) {
    const Id id = idOf(found[text], spec);
    const bool special = spec.vocabulary.isSpecial(id);
    spec.addedTokens.push_back({.content = std::string(text), .id = id, .special = special});
  }
}

spec::Stage readStage(const Json& stage) {
  const std::string_view type = stage["type"].string();
  if (type == "Uppercase") return spec::Uppercase{};
  if (type == "Lowercase") return spec::Lowercase{};
  if (type == "Substitute")
    return spec::Substitute{
        stringOf(stage["letters"]), stringOf(stage["substitutes"]),
        stage["isLossy"].booleanOr(false) ? std::optional(NoticeCause::kUnspecified) : std::nullopt};
  if (type == "Intersperse") {
    std::vector<std::string> tags;
    for (const Json& tag : stage["tags"].items()) tags.push_back(stringOf(tag));
    return spec::Intersperse{stringOf(stage["separator"]), std::move(tags)};
  }
  spec::Pattern smiles =
      spec::smiles(choiceOf<SmilesDialect>(stage["dialect"], {"plain", "arrow", "extended"}));
  return stage["keepsRest"].booleanOr(false) ? spec::Split{std::move(smiles), SplitBehaviour::kIsolated}
                                             : spec::keepMatches(std::move(smiles));
}

void putFirst(const Json& listed, spec::Stages& stages) {
  spec::Stages first;
  for (const Json& stage : listed.items()) first.add(readStage(stage));
  stages.putFirst(std::move(first));
}

spec::Model readRuleModel(const Json& model) {
  const std::string_view type = model["type"].string();
  const uint32_t k = model["k"].integerOr(1, 1, limits::kTokenBytes);
  if (type == "Characters")
    return spec::Characters{choiceOf<spec::CharacterClass>(
        model["skips"], {"nothing", "blank", "space", "python-space", "space-and-control"})};
  if (type == "Bytes") return spec::Bytes{stringOf(model["refuses"])};
  if (type == "Kmers")
    return spec::Kmers{k, model["step"].integerOr(k, 1, INT32_MAX),
                       choiceOf<ShortTail>(model["tail"], {"dropped", "unknown", "refused"})};
  if (type == "KmerOrSingle") return spec::KmerOrSingle{k};
  if (type == "LetterRuns") return spec::LetterRuns{k};
  if (type == "LongestMatch") return spec::LongestMatch{};
  return spec::WordLevel{};
}

void readFraming(const Json& rule, Spec& spec) {
  Framing& framing = spec.framing;
  if (rule["opening"]) framing.opening = idsOf(rule["opening"], spec);
  if (rule["closing"]) framing.closing = idsOf(rule["closing"], spec);
  if (const Json pair = rule["pair"])
    framePair(framing, idsOf(pair["between"], spec), static_cast<Id>(pair["type"].integer(0, 1)), true);
  framing.clsPerSegment = rule["clsPerSegment"].booleanOr(framing.clsPerSegment);
}

// NatureLM's tags, with the rule's model for molecules, and a token for each byte of prose.
void readTags(const Json& tags, Spec& spec) {
  for (const Tag& tag : kEntityTags) {
    for (const char* start : {"<", "</"}) addTokenIfNew(spec, ordinaryToken(concat({start, tag.name, ">"})));
  }
  for (const Json& token : tags["tokens"].items()) addTokenIfNew(spec, ordinaryToken(token.string()));
  addEntityTokens(spec, true);

  spec::Pipeline& molecules = addEntityTags(spec, BareItems::kMarkers)[Entity::kMolecule];
  molecules.splitters = std::move(spec.pipeline.splitters);
  molecules.setModel(std::move(spec.pipeline.model));
  spec.pipeline = {};
  spec.pipeline.findsSpecialTokens = spec.pipeline.findsOrdinaryTokens = false;
  spec.pipeline.setModel(spec::Bpe{.byteFallback = true});
  spec.framing.endsAreOptional = true;
  spec.framing.closesByDefault = false;
}

}  // namespace

void applyRule(const Json& rule, Spec& spec) {
  readTokens(rule, spec);
  readFraming(rule, spec);

  spec::Pipeline& pipeline = spec.pipeline;
  putFirst(rule["preparation"], spec.preparation);
  putFirst(rule["normalizers"], pipeline.normalizers);
  putFirst(rule["splitters"], pipeline.splitters);
  if (const Json model = rule["model"]) {
    pipeline.setModel(readRuleModel(model));
    pipeline.tokenPrefix = "";
    const Json unknown = rule["unknown"];
    pipeline.unknown = unknown.isWritten() ? kNoId : spec.specialIds[kUnk];
    if (unknown) pipeline.unknown = idOf(unknown, spec);
  }
  if (rule["tags"]) readTags(rule["tags"], spec);
  if (rule["tags"] || (rule["model"] && std::holds_alternative<spec::Bytes>(pipeline.model)))
    spec.decoders.push_back({spec::Decoder::kByteFallback});

  spec.mayNeedSpaces = false;
  spec.padsLeft = rule["padsLeft"].booleanOr(spec.padsLeft);
  spec.takesTokenTypes = rule["takesTokenTypes"].booleanOr(spec.takesTokenTypes);
  if (rule["maxLength"]) spec.maxLength = rule["maxLength"].integer(1, INT32_MAX);
  if (rule["valueCount"]) spec.valueCount = rule["valueCount"].integer(1, INT32_MAX);
}

}  // namespace scitok
