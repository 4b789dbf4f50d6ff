#pragma once

#include "loaders/added_vocabulary.h"
#include "loaders/files.h"
#include "pipeline/tokenizer.h"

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

// What transformers reads from any folder, whatever its class.
class TokenizerConfig {
 public:
  // The class's defaults alone, for a preset.
  explicit TokenizerConfig(const RoleTokens& defaults);
  TokenizerConfig(const Files& files, const RoleTokens& defaults);

  // Whether the files name this token, if only as null, and if so whether as more than a string.
  [[nodiscard]] bool names(Role role) const { return written_[role].isWritten(); }
  [[nodiscard]] bool hasFlags(Role role) const { return written_[role] && !written_[role].isString(); }

  // Adds the special tokens that the vocabulary lacks, and notes the id for each role.
  void addSpecialTokens(AddedVocabulary& added, Tokenizer& tokenizer) const;
  // The model's limit, its sides and its inputs, where the config states them.
  void describe(Tokenizer& tokenizer) const;
  // The id for a role that the class cannot do without.
  static Id require(const Tokenizer& tokenizer, Role role);

  Json config;
  std::array<std::optional<AddedToken>, kRoleCount> roles;
  std::vector<AddedToken> additional;
  // Added tokens with their saved ids, in the order of those.
  std::vector<AddedToken> saved;

 private:
  void readSaved(const Files& files);

  std::array<Json, kRoleCount> written_;
};

}  // namespace scitok
