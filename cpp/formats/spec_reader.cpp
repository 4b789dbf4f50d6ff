#include "core/limits.h"
#include "formats/spec_fields.h"
#include "formats/spec_json.h"
#include "spec/added_tokens.h"
#include "spec/entities.h"

namespace scitok {
namespace {

class SpecReader final : public SpecFields {
 public:
  SpecReader(const Json& root, Spec& spec) : SpecFields(true, true), spec_(spec) { open_.push_back({root}); }

  bool has(Key key, bool /*isThere*/) override { return static_cast<bool>(at(key)); }
  void enterObject(Key key) override { open_.push_back({at(key)}); }
  size_t enterList(Key key, size_t /*size*/) override {
    enterObject(key);
    return (open_.back().items = open_.back().value.items()).size();
  }
  void leave() override { open_.pop_back(); }

  void flag(Key key, bool& value) override { value = at(key).booleanOr(value); }
  void count(Key key, uint32_t& value, uint32_t least, uint32_t most) override {
    if (const Json given = at(key); given || value < least) value = given.integer(least, most);
  }
  void number(Key key, double& value) override { value = at(key).number(); }
  void numbers(Key key, std::vector<double>& values) override { values = at(key).numbers(); }
  void text(Key key, std::string& value) override {
    if (const Json given = at(key)) value = given.string();
  }
  void optionalText(Key key, std::optional<std::string>& value) override {
    const Json given = at(key);
    if (given.isWritten()) value.reset();
    if (given) value = given.string();
  }
  void token(Key key, Id& id) override {
    if (const Json given = at(key); given.isWritten()) id = idOf(given);
  }
  void reject(const char* complaint) override { open_.back().value.reject({complaint}); }

  // A model's files may give a role to another token than its preset does. That one then stands in for it.
  void readRoles(const Json& roles) {
    for (size_t role = 0; role < kRoleCount; ++role) {
      const Json token = roles[kRoleNames[role]];
      Id& id = spec_.specialIds[role];
      if (id == kNoId) id = idOf(token);
      if (token.isString()) roleTokens_.set(token.string(), id);
    }
  }

 private:
  struct Open {
    Json value;
    std::vector<Json> items;
    size_t next = 0;
  };

  Json at(Key key) {
    Open& open = open_.back();
    return *key == 0 ? open.items[open.next++] : open.value[key];
  }

  [[nodiscard]] Id idOf(const Json& token) const {
    if (!token) return kNoId;
    if (!token.isString()) {
      const auto id = static_cast<Id>(token.integer(0, limits::kVocabulary));
      if (!spec_.vocabulary.has(id)) token.reject({"is not in the vocabulary"});
      return id;
    }
    Id id = roleTokens_.find(token.string());
    if (id == kNoId) id = spec_.vocabulary.find(token.string());
    if (id == kNoId)
      fail(ErrorCode::kInvalidModel,
           {"the vocabulary lacks ", quote(token.string()), ", which this model needs"});
    return id;
  }

  Spec& spec_;
  std::vector<Open> open_;
  TokenMap roleTokens_;
};

// What a Spec that lists no added or inline tokens has.
void markRoleTokens(const Json& json, Spec& spec) {
  for (size_t role = 0; role < kRoleCount; ++role) {
    const Id id = spec.specialIds[role];
    if (!json["roles"][kRoleNames[role]]) continue;
    const std::string text(spec.vocabulary.textOf(id));
    if (!json["addedTokens"]) spec.vocabulary.setAdded(text, id, true);
    if (!json["inline"]) findInline(spec, {.content = text, .id = id, .special = true});
  }
}

void addTagTokens(const Json& listed, Spec& spec) {
  for (const Tag& tag : kEntityTags) {
    for (const char* start : {"<", "</"}) addTokenIfNew(spec, ordinaryToken(concat({start, tag.name, ">"})));
  }
  for (const auto& token : listed.strings()) addTokenIfNew(spec, ordinaryToken(token.value_or("")));
  addEntityTokens(spec, true);
  addEntityTags(spec, BareItems::kMarkers);
}

}  // namespace

void readTokens(const Json& json, Vocabulary& vocabulary) {
  for (Id id = 0; const auto& token : json["tokens"].strings()) {
    if (token) vocabulary.set(*token, id);
    ++id;
  }
}

void readSpec(const Json& json, Spec& spec) {
  Vocabulary& vocabulary = spec.vocabulary;
  SpecReader reader(json, spec);
  if (vocabulary.idLimit() == 0) readTokens(json, vocabulary);
  if (json["bins"]) {
    visitBins(reader, spec.bins.emplace());
    if (vocabulary.idLimit() == 0) addBinTokens(spec);
  }
  reader.require(vocabulary.idLimit() > 0, "needs tokens");
  for (const Json& token : json["addedTokens"].items()) {
    vocabulary.setAdded(token["content"].string(), static_cast<Id>(token["id"].integer(0, INT32_MAX)),
                        token["special"].booleanOr(false));
  }
  for (Id id = 0; spec.bins && std::cmp_less_equal(id, spec.bins->count); ++id)
    reader.require(vocabulary.has(id), "needs a token for each bin, and one more");
  reader.readRoles(json["roles"]);
  markRoleTokens(json, spec);
  if (const Json listed = json["tags"]["tokens"]) addTagTokens(listed, spec);
  if (json["model"]) spec.decoders.clear();
  spec.mayNeedSpaces = false;
  visitFields(reader, spec);
}

}  // namespace scitok
