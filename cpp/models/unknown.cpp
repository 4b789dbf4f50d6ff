#include "core/error.h"
#include "models/kmer_run.h"
#include "models/models.h"
#include "text/byte_set.h"

namespace scitok {

void pushUnknown(TokenSink& sink, Id unknown, Span span) {
  if (unknown == kNoId) {
    fail(ErrorCode::kInvalidInput, span.start, {"this model cannot read the text"});
  }
  sink.pushLossy(unknown, span);
}

size_t pushUnknownWindows(const Segment& segment, size_t at, size_t k, size_t step, Id unknown,
                          TokenSink& sink) {
  const size_t repeats = endOfRepeats(segment.text, at) - at;
  if (repeats <= k || unknown == kNoId) {
    pushUnknown(sink, unknown, segment.span(at, at + k));
    return at + step;
  }
  const size_t count = 1 + ((repeats - k) / step);
  sink.pushLossyRun(unknown, count, segment.span(at, at + k), step);
  return at + (count * step);
}

}  // namespace scitok
