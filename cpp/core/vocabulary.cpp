#include "core/vocabulary.h"

#include "core/error.h"
#include "core/limits.h"

namespace scitok {

Vocabulary::Place& Vocabulary::placeFor(std::string_view text, Id id) {
  if (id < 0 || static_cast<size_t>(id) >= limits::kVocabulary) {
    fail(ErrorCode::kLimit, {"the vocabulary is over the limit of ", limits::kVocabulary, " tokens"});
  }
  checkTokenSize(text, limits::kMergedTokenBytes);
  if (static_cast<size_t>(id) >= idLimit()) places_.resize(id + 1);
  return places_[id];
}

void Vocabulary::set(std::string_view text, Id id) {
  Place& place = placeFor(text, id);
  place = {.entry = static_cast<int32_t>(base_.set(text, id))};
}

void Vocabulary::append(std::string_view text) {
  checkTokenSize(text, limits::kTokenBytes);
  set(text, static_cast<Id>(idLimit()));
}

void Vocabulary::setAdded(std::string_view text, Id id, bool special) {
  checkTokenSize(text, limits::kTokenBytes);
  Place& place = placeFor(text, id);
  place = {.entry = static_cast<int32_t>(added_.set(text, id)), .added = true, .special = special};
}

Id Vocabulary::find(std::string_view text) const {
  const Id id = added_.find(text);
  return id != kNoId ? id : base_.find(text);
}

std::string_view Vocabulary::textOf(Id id) const {
  const Place place = places_[id];
  return (place.added ? added_ : base_)[place.entry].text;
}

size_t Vocabulary::size() const {
  size_t count = base_.size();
  for (const Token token : added_) count += base_.find(token.text) == kNoId ? 1 : 0;
  return count;
}

TokenMap Vocabulary::under(std::string_view prefix) const {
  TokenMap tokens;
  for (const TokenMap* layer : {&base_, &added_}) {
    for (const Token token : *layer) {
      if (token.text.starts_with(prefix)) tokens.set(token.text.substr(prefix.size()), token.id);
    }
  }
  return tokens;
}

}  // namespace scitok
