#include "loaders/added_vocabulary.h"

namespace scitok {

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

Id AddedVocabulary::add(AddedToken token) {
  if (token.content.empty()) return kNoId;
  const Id known = vocabulary_->find(token.content);
  const Id id = token.id = known != kNoId ? known : nextId_;
  place(std::move(token));
  return id;
}

Id AddedVocabulary::addIfNew(AddedToken token) {
  const Id index = indices_.find(token.content);
  if (index == kNoId) return add(std::move(token));
  const AddedToken& known = tokens_[index];
  if (token.special) vocabulary_->setAdded(known.content, known.id, true);
  return known.id;
}

void AddedVocabulary::place(AddedToken token) {
  vocabulary_->setAdded(token.content, token.id, token.special);
  nextId_ = std::max(nextId_, token.id + 1);
  if (const Id index = indices_.find(token.content); index != kNoId) {
    // The Rust library goes on looking for a token where it looked before.
    AddedToken& known = tokens_[index];
    token.normalized = known.normalized && (known.special || token.normalized);
    known = std::move(token);
    return;
  }
  indices_.set(token.content, static_cast<Id>(tokens_.size()));
  tokens_.push_back(std::move(token));
}

}  // namespace scitok
