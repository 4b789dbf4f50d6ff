#include "loaders/tokenizer_config.h"

#include <charconv>

#include "core/limits.h"

namespace scitok {
namespace {

bool isLeft(const Json& side, bool fallback) {
  if (!side) return fallback;
  if (side.string() != "left" && side.string() != "right") side.reject({R"(must be "left" or "right")"});
  return side.string() == "left";
}

// Sorts ids with their indices, which is far less code than a sort that moves tokens.
std::vector<AddedToken> inOrderOfId(const std::vector<AddedToken>& tokens) {
  std::vector<uint64_t> order;
  order.reserve(tokens.size());
  for (const AddedToken& token : tokens)
    order.push_back((static_cast<uint64_t>(token.id) << 32) | order.size());
  std::ranges::make_heap(order);
  std::ranges::sort_heap(order);
  std::vector<AddedToken> sorted;
  sorted.reserve(tokens.size());
  for (const uint64_t key : order) sorted.push_back(tokens[static_cast<uint32_t>(key)]);
  return sorted;
}

}  // namespace

AddedToken readAddedToken(const Json& token, bool special) {
  if (token.isString()) return special ? specialToken(token.string()) : ordinaryToken(token.string());
  special = special || token["special"].booleanOr(false);
  return {.content = std::string(token["content"].string()),
          .special = special,
          .normalized = token["normalized"].booleanOr(!special),
          .singleWord = token["single_word"].booleanOr(false),
          .stripsLeft = token["lstrip"].booleanOr(false),
          .stripsRight = token["rstrip"].booleanOr(false)};
}

TokenizerConfig::TokenizerConfig(const Files& files, const RoleTokens& defaults) {
  const std::array contents{defaults.bos, defaults.eos, defaults.unk, defaults.sep,
                            defaults.pad, defaults.cls, defaults.mask};
  for (size_t role = 0; role < kRoleCount; ++role) {
    if (contents[role] != nullptr) roles[role] = specialToken(contents[role]);
  }
  config = files.json(kConfigFile);
  // A config that lists its added tokens is the whole truth; older folders spread it over two more files.
  Json map;
  if (!config["added_tokens_decoder"].isWritten()) {
    files.expect({"special_tokens_map.json", "added_tokens.json"});
    map = files.json("special_tokens_map.json");
  }
  for (size_t role = 0; role < kRoleCount; ++role) {
    const std::string key = concat({kRoleNames[role], "_token"});
    const Json& token = written_[role] = map[key].isWritten() ? map[key] : config[key];
    if (token.isWritten()) roles[role].reset();
    if (token) roles[role] = readAddedToken(token, true);
  }
  for (const Json& source : {config, map}) {
    for (const Json& token : source["additional_special_tokens"].items())
      additional.push_back(readAddedToken(token, true));
  }
  const Json extra = config["extra_special_tokens"];
  if (extra.isArray()) {
    for (const Json& token : extra.items()) additional.push_back(readAddedToken(token, true));
  } else {
    for (const std::string_view name : extra.keys()) additional.push_back(readAddedToken(extra[name], true));
  }
  readSaved(files);
}

void TokenizerConfig::readSaved(const Files& files) {
  if (const Json listed = config["added_tokens_decoder"]; listed.isWritten()) {
    for (const std::string_view key : listed.keys()) {
      uint32_t id = UINT32_MAX;
      const std::span<const char> digits(key);
      const char* end = digits.data() + digits.size();
      if (std::from_chars(digits.data(), end, id).ptr != end || id >= limits::kVocabulary) {
        listed.reject({"has the key ", quote(key), ", which is not an id under ", limits::kVocabulary});
      }
      saved.emplace_back(readAddedToken(listed[key], false)).id = static_cast<Id>(id);
    }
  } else {
    TokenMap special;
    for (const auto& token : roles) {
      if (token) special.set(token->content, 0);
    }
    for (const AddedToken& token : additional) special.set(token.content, 0);
    const Json ids = files.json("added_tokens.json");
    for (const std::string_view content : ids.keys()) {
      saved.push_back(special.find(content) != kNoId ? specialToken(content) : ordinaryToken(content));
      saved.back().id = static_cast<Id>(ids[content].integer(0, limits::kVocabulary - 1));
    }
  }
  saved = inOrderOfId(saved);
}

void TokenizerConfig::applyAsFast(Spec& spec) const {
  // In a folder of the older kind, tokenizer.json has the last word on its own tokens.
  const bool overrules = config["added_tokens_decoder"].isWritten();
  inFile(kConfigFile, [&] {
    for (const AddedToken& token : saved) overrules ? addToken(spec, token) : addTokenIfNew(spec, token);
  });
  addSpecialTokens(spec);
  describe(spec);
  spec.pipeline.findsSpecialTokens = !config["split_special_tokens"].booleanOr(false);
  spec.mayNeedSpaces = !isExported();
}

void TokenizerConfig::applyAsPython(Spec& spec) const {
  for (const AddedToken& token : saved) placeToken(spec, token);
  addSpecialTokens(spec);
  describe(spec);
  for (AddedToken& token : spec.addedTokens) {
    token.normalized = false;
    token.stripsAsPython = true;
  }
  spec.pipeline.unknown = spec.specialIds[kUnk];
}

void TokenizerConfig::requirePlainMatching(const Spec& spec) const {
  if (std::ranges::any_of(spec.addedTokens, &AddedToken::singleWord) ||
      config["split_special_tokens"].booleanOr(false)) {
    failIn(kConfigFile, ErrorCode::kUnsupported,
           {"single_word and split_special_tokens are not supported for a pure-Python class"});
  }
}

void TokenizerConfig::addSpecialTokens(Spec& spec) const {
  inFile(kConfigFile, [&] {
    for (size_t role = 0; role < kRoleCount; ++role) {
      if (const auto& token = roles[role]) spec.specialIds[role] = addTokenIfNew(spec, *token);
    }
    for (const AddedToken& token : additional) addTokenIfNew(spec, token);
  });
}

void TokenizerConfig::describe(Spec& spec) const {
  // transformers writes 1e30 for "no limit".
  const Json limit = config[config["model_max_length"].isWritten() ? "model_max_length" : "max_len"];
  if (limit)
    spec.maxLength = limit.number() > INT32_MAX ? std::nullopt : std::optional(limit.integer(1, INT32_MAX));
  if (const Json kind = config["scitok_kind"]) {
    spec.kind = kindNamed(kind.string());
    if (!spec.kind || spec.kind == Kind::kExpression) kind.reject({"is not a kind of text"});
  }
  spec.padsLeft = isLeft(config["padding_side"], spec.padsLeft);
  spec.truncatesLeft = isLeft(config["truncation_side"], spec.truncatesLeft);
  if (const Json inputs = config["model_input_names"]) {
    spec.takesTokenTypes = std::ranges::any_of(
        inputs.items(), [](const Json& name) { return name.string() == "token_type_ids"; });
  }
}

Id requireRole(const Spec& spec, Role role) {
  const Id id = spec.specialIds[role];
  if (id == kNoId)
    failIn(kConfigFile, ErrorCode::kInvalidModel, {"this class needs a ", kRoleNames[role], "_token"});
  return id;
}

void frameWith(Spec& spec, std::optional<Role> opening, std::optional<Role> closing) {
  spec.framing = {};
  if (opening) spec.framing.opening = {requireRole(spec, *opening)};
  if (closing) spec.framing.closing = {requireRole(spec, *closing)};
}

void TokenizerConfig::frameAsConfigured(Spec& spec, bool opensByDefault) const {
  frameWith(spec, config["add_bos_token"].booleanOr(opensByDefault) ? std::optional(kBos) : std::nullopt,
            config["add_eos_token"].booleanOr(false) ? std::optional(kEos) : std::nullopt);
}

}  // namespace scitok
