#include "spec/added_tokens.h"

namespace scitok {

Id addToken(Spec& spec, AddedToken token) {
  if (token.content.empty()) return kNoId;
  const Id known = spec.vocabulary.find(token.content);
  const Id next = std::max(spec.nextAddedId, static_cast<Id>(spec.vocabulary.base().size()));
  const Id id = token.id = known != kNoId ? known : next;
  placeToken(spec, std::move(token));
  return id;
}

Id addTokenIfNew(Spec& spec, AddedToken token) {
  const Id index = spec.addedTokenIndices.find(token.content);
  if (index == kNoId) return addToken(spec, std::move(token));
  const AddedToken& known = spec.addedTokens[index];
  if (token.special) spec.vocabulary.setAdded(known.content, known.id, true);
  return known.id;
}

void placeToken(Spec& spec, AddedToken token) {
  spec.vocabulary.setAdded(token.content, token.id, token.special);
  spec.nextAddedId = std::max(spec.nextAddedId, token.id + 1);
  if (const Id index = spec.addedTokenIndices.find(token.content); index != kNoId) {
    // The Rust library goes on looking for a token where it looked before.
    AddedToken& known = spec.addedTokens[index];
    token.normalized = known.normalized && (known.special || token.normalized);
    known = std::move(token);
    return;
  }
  findInline(spec, std::move(token));
}

void findInline(Spec& spec, AddedToken token) {
  if (spec.addedTokenIndices.find(token.content) != kNoId) return;
  spec.addedTokenIndices.set(token.content, static_cast<Id>(spec.addedTokens.size()));
  spec.addedTokens.push_back(std::move(token));
}

}  // namespace scitok
