#include "core/token_map.h"

#include "core/error.h"
#include "core/short_key.h"

namespace scitok {
namespace {

uint32_t hashOf(std::string_view text) {
  uint64_t middle = text.size();
  for (size_t at = 8; at + 8 < text.size(); at += 8) {
    middle = ShortKey::mix(middle + loadBytes<uint64_t>(text, at));
  }
  return ShortKey(text).hash(middle);
}

// memcmp is a byte loop in WebAssembly, and nearly all tokens are short.
bool same(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.size() <= ShortKey::kLongest ? ShortKey(a) == ShortKey(b) : a == b);
}

}  // namespace

size_t TokenMap::slotFor(std::string_view text, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  for (size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.entry < 0 || (slot.hash == hash && same((*this)[slot.entry].text, text))) return at;
  }
}

Id TokenMap::find(std::string_view text) const {
  const int32_t entry = slots_[slotFor(text, hashOf(text))].entry;
  return entry < 0 ? kNoId : entries_[entry].id;
}

size_t TokenMap::set(std::string_view text, Id id) {
  if (2 * size() >= slots_.size()) grow();
  const uint32_t hash = hashOf(text);
  Slot& slot = slots_[slotFor(text, hash)];
  if (slot.entry < 0) {
    texts_ += text;
    entries_.push_back({spanOf(texts_.size() - text.size(), texts_.size()), id});
    slot = {hash, static_cast<int32_t>(size() - 1)};
  }
  entries_[slot.entry].id = id;
  return slot.entry;
}

void TokenMap::grow() {
  std::vector<Slot> grown(2 * slots_.size());
  const size_t mask = grown.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.entry < 0) continue;
    size_t at = slot.hash & mask;
    while (grown[at].entry >= 0) at = (at + 1) & mask;
    grown[at] = slot;
  }
  slots_ = std::move(grown);
}

[[gnu::cold]] void checkTokenSize(std::string_view text, size_t limit) {
  if (text.size() > limit)
    fail(ErrorCode::kLimit, {"the token ", quote(text), " is over the limit of ", limit, " bytes"});
}

}  // namespace scitok
