#pragma once

#include "loaders/files.h"
#include "spec/added_tokens.h"

namespace scitok {

inline constexpr std::string_view kConfigFile = "tokenizer_config.json";

// A class's special token for each role; null for none.
struct RoleTokens {
  const char* bos = nullptr;
  const char* eos = nullptr;
  const char* unk = nullptr;
  const char* sep = nullptr;
  const char* pad = nullptr;
  const char* cls = nullptr;
  const char* mask = nullptr;
};

// A token's content, or an object with its flags. `special` is the default for the flag of that name.
AddedToken readAddedToken(const Json& token, bool special);

// The id for a role that the class cannot do without.
Id requireRole(const Spec& spec, Role role);
// Frames a single sequence with these roles' tokens, and leaves no rule for pairs.
void frameWith(Spec& spec, std::optional<Role> opening, std::optional<Role> closing);

// What transformers reads from any folder, whatever its class.
class TokenizerConfig {
 public:
  TokenizerConfig(const Files& files, const RoleTokens& defaults);

  // Whether the files name this token, if only as null, and if so whether as more than a string.
  [[nodiscard]] bool names(Role role) const { return written_[role].isWritten(); }
  [[nodiscard]] bool hasFlags(Role role) const { return written_[role] && !written_[role].isString(); }

  // transformers 5 saves all that a class does in tokenizer.json, and no longer says it here.
  [[nodiscard]] bool isFromVersion5() const { return config["backend"].isString(); }

  // scitok's export states the kind, and a tokenizer.json that is the whole rule.
  [[nodiscard]] bool isExported() const { return config["scitok_kind"].isString(); }

  // These add the folder's tokens to a finished base vocabulary, as transformers' Rust-backed classes do or
  // as its pure-Python ones do, and then `describe`.
  void applyAsFast(Spec& spec) const;
  void applyAsPython(Spec& spec) const;
  // The model's limit, its sides and its inputs, where the config states them.
  void describe(Spec& spec) const;
  // Refuses the flags that the pure-Python classes read otherwise than our stages do.
  void requirePlainMatching(const Spec& spec) const;
  // By add_bos_token and add_eos_token, for the classes that overrule tokenizer.json on this.
  void frameAsConfigured(Spec& spec, bool opensByDefault) const;

  Json config;
  std::array<std::optional<AddedToken>, kRoleCount> roles;
  std::vector<AddedToken> additional;
  // Added tokens with their saved ids, in the order of those.
  std::vector<AddedToken> saved;

 private:
  void readSaved(const Files& files);
  // Adds the special tokens that the vocabulary lacks, and notes the id for each role.
  void addSpecialTokens(Spec& spec) const;

  std::array<Json, kRoleCount> written_;
};

}  // namespace scitok
