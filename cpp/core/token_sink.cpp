#include "core/token_sink.h"

namespace scitok {

void TokenSink::pushLossy(Id id, Span span) {
  const bool continues = !lossy.empty() && lossy.back().end == ids.size();
  if (continues) {
    ++lossy.back().end;
  } else {
    lossy.push(spanOf(ids.size(), ids.size() + 1));
  }
  const bool overlaps = continues && span.start < lossyEnd && lossyEnd < span.end;
  lostSize += overlaps ? span.end - lossyEnd : span.size();
  lossyEnd = span.end;
  push(id, span);
}

void TokenSink::pushLossyRun(Id id, size_t count, Span first, uint32_t step) {
  pushLossy(id, first);
  const uint32_t more = count - 1;
  std::fill_n(ids.room(more), more, id);
  acceptRun(more, {first.start + step, first.end + step}, step);
  lossy.back().end += more;
  lostSize += more * step;
  lossyEnd += more * step;
}

void TokenSink::pushSpans(size_t count, Span first, uint32_t step) {
  // A span as one little-endian number, which the compiler then writes two at a time.
  uint64_t packed = (uint64_t{first.end} << 32) | first.start;
  const uint64_t packedStep = (uint64_t{step} << 32) | step;
  Span* span = spans.room(count);
  for (size_t i = 0; i < count; ++i, packed += packedStep)
    std::memcpy(static_cast<void*>(span + i), &packed, 8);
  spans.advance(count);
}

void TokenSink::erase(Span tokens) {
  if (tokens.empty()) return;
  const size_t unspanned = ids.size() - spans.size();
  if (keepsOffsets) spans.erase(tokens.start - unspanned, tokens.end - unspanned);
  ids.erase(tokens.start, tokens.end);
}

}  // namespace scitok
