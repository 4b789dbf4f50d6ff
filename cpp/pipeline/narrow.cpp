#include "pipeline/narrow.h"

#include "pipeline/frame.h"

namespace scitok {
namespace {

bool asksOnlyForIds(const Request& request) {
  return !request.givesOffsets && !request.givesNotices && !request.givesTypes && !request.cleans &&
         request.truncation == Truncation::kNone && request.padding == Padding::kNone && !request.stride &&
         request.masked.empty();
}

bool pushNarrow(std::span<const Id> ids, Buffer<uint8_t>& out) {
  for (const Id id : ids) {
    if (id > UINT8_MAX) return false;
    out.push(id);
  }
  return true;
}

}  // namespace

bool encodeNarrow(const Tokenizer& tokenizer, std::string_view bytes, std::span<const InputEntry> entries,
                  const Request& request, Batch& batch) {
  if (!tokenizer.letterIds || entries.empty() || !asksOnlyForIds(request)) return false;
  const Frame frame(tokenizer.framing, request);
  Buffer<uint8_t>& ids = batch.narrowIds;
  ids.room(entries.back().end);
  for (const InputEntry entry : entries) {
    const std::string_view text = slice(bytes, entry.start, entry.end);
    const uint32_t start = ids.size();
    if (entry.role != InputRole::kFirst || text.empty() || !pushNarrow(frame.opening, ids) ||
        !tokenizer.letterIds->runNarrow(text, ids.room(text.size())))
      return false;
    ids.advance(text.size());
    if (!pushNarrow(frame.closingAfter(ids.back()), ids)) return false;
    const uint32_t end = ids.size();
    batch.rows.push({end, end - start});
  }
  return true;
}

}  // namespace scitok
