#pragma once

#include <functional>

#include "core/vocabulary.h"
#include "formats/json.h"
#include "splitters/splitters.h"

namespace scitok {

// A token's content, or an object with its flags. `special` is the default for the flag of that name.
AddedToken readAddedToken(const Json& token, bool special);

inline AddedToken specialToken(std::string_view content) {
  return {.content = std::string(content), .special = true};
}
inline AddedToken ordinaryToken(std::string_view content) {
  return {.content = std::string(content), .normalized = true};
}

// Lays added tokens over a finished base vocabulary, numbering them as Hugging Face's libraries do.
class AddedVocabulary {
 public:
  // `firstNewId` is for the first token that the vocabulary lacks.
  AddedVocabulary(Vocabulary& vocabulary, size_t firstNewId)
      : vocabulary_(&vocabulary), nextId_(static_cast<Id>(firstNewId)) {}

  // Ignores `token.id`: a token keeps the id that it has, or takes the next. Returns that id.
  Id add(AddedToken token);
  // Leaves the flags of a token that was added before.
  Id addIfNew(AddedToken token);
  // Gives the token `token.id`, as transformers' pure-Python classes do.
  void place(AddedToken token);

  [[nodiscard]] const std::vector<AddedToken>& tokens() const { return tokens_; }

 private:
  Vocabulary* vocabulary_;
  std::vector<AddedToken> tokens_;
  TokenMap indices_;
  Id nextId_;
};

}  // namespace scitok
