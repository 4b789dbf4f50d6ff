#include "pipeline/padding.h"

#include "core/error.h"
#include "core/limits.h"

namespace scitok {
namespace {

// Moves a row to its padded place, which is never before its present one, and fills the rest of that place.
template <typename T>
void spread(Buffer<T>& items, Span from, Span to, bool padsLeft, T filler) {
  const uint32_t start = padsLeft ? to.end - from.size() : to.start;
  if (!from.empty()) std::memmove(items.data() + start, items.data() + from.start, from.size() * sizeof(T));
  std::fill_n(items.data() + (padsLeft ? to.start : start + from.size()), to.size() - from.size(), filler);
}

}  // namespace

void pad(Batch& batch, const Request& request) {
  uint32_t width = request.padding == Padding::kLongest ? 0 : request.maxLength.value_or(0);
  if (request.padding != Padding::kMaxLength) {
    for (const Row& row : batch.rows) width = std::max(width, row.length);
  }
  uint64_t added = 0;
  for (const Row& row : batch.rows) added += width - std::min(width, row.length);
  if (added > limits::kPaddingIds) {
    fail(ErrorCode::kLimit, {"padding would add ", added, " ids, over the limit of ", limits::kPaddingIds,
                             "; use a smaller batch or a lower length"});
  }

  TokenSink& sink = batch.sink;
  size_t end = sink.ids.size() + added;
  sink.ids.resize(end);
  if (request.givesOffsets) sink.spans.resize(end);
  if (request.givesTypes) batch.types.resize(end);
  for (size_t i = batch.rows.size(); i-- > 0;) {
    Row& row = batch.rows[i];
    const Span from{row.end - row.length, row.end};
    const Span to = spanOf(end - std::max(width, row.length), end);
    spread(sink.ids, from, to, request.padsLeft, request.padId);
    if (request.givesTypes) spread(batch.types, from, to, request.padsLeft, 0);
    if (request.givesOffsets) {
      const uint32_t edge = request.padsLeft || from.empty() ? 0 : sink.spans[from.end - 1].end;
      spread(sink.spans, from, to, request.padsLeft, Span{edge, edge});
    }
    row.end = to.end;
    end = to.start;
  }
}

}  // namespace scitok
