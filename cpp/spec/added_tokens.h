#pragma once

#include "spec/spec.h"

// These lay added tokens over a finished base vocabulary, and number them as Hugging Face's libraries do.
namespace scitok {

inline AddedToken specialToken(std::string_view content) {
  return {.content = std::string(content), .special = true};
}
inline AddedToken ordinaryToken(std::string_view content) {
  return {.content = std::string(content), .normalized = true};
}

// Ignores `token.id`: a token keeps the id that it has, or takes the next. Returns that id.
Id addToken(Spec& spec, AddedToken token);
// The same, but leaves the flags of a token that was added before.
Id addTokenIfNew(Spec& spec, AddedToken token);
// Gives the token `token.id`, as transformers' pure-Python classes do.
void placeToken(Spec& spec, AddedToken token);
// Has the text found as `token.id`, unless it is found already. The vocabulary does not change.
void findInline(Spec& spec, AddedToken token);

}  // namespace scitok
