#pragma once

#include <string_view>
#include <vector>

#include "core/token_map.h"

namespace scitok {

// Tokens and their ids, both ways. The base tokens are the model's; added ones are laid over them.
// Ids may have gaps. The functions that add tokens throw past the limits on ids and on a token's length.
class Vocabulary {
 public:
  void set(std::string_view text, Id id);
  // A base token with the next id.
  void append(std::string_view text);
  void setAdded(std::string_view text, Id id, bool special);

  [[nodiscard]] Id find(std::string_view text) const;
  [[nodiscard]] bool has(Id id) const {
    return id >= 0 && static_cast<size_t>(id) < idLimit() && places_[id].entry >= 0;
  }
  // Requires `has(id)`.
  [[nodiscard]] std::string_view textOf(Id id) const;
  [[nodiscard]] bool isSpecial(Id id) const { return has(id) && places_[id].special; }

  // Distinct strings, as Python's `len(tokenizer)` counts.
  [[nodiscard]] size_t size() const;
  // One more than the highest id.
  [[nodiscard]] size_t idLimit() const { return places_.size(); }
  [[nodiscard]] const TokenMap& base() const { return base_; }
  [[nodiscard]] const TokenMap& added() const { return added_; }
  // The tokens, base and added, that begin with `prefix`, without it.
  [[nodiscard]] TokenMap under(std::string_view prefix) const;

 private:
  struct Place {
    int32_t entry = -1;
    bool added = false;
    bool special = false;
  };

  Place& placeFor(std::string_view text, Id id);

  TokenMap base_;
  TokenMap added_;
  std::vector<Place> places_;  // by id
};

}  // namespace scitok
