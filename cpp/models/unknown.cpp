#include "core/error.h"
#include "core/simd.h"
#include "models/kmer_run.h"
#include "models/models.h"

namespace scitok {
namespace {

// Where the run of the byte at `at` ends.
size_t endOfRepeats(std::string_view text, size_t at) {
  const char byte = text[at];
  const v128_t repeated = wasm_i8x16_splat(byte);
  while (at + kLanes <= text.size() &&
         !wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(&text[at]), repeated)))
    at += kLanes;
  while (at < text.size() && text[at] == byte) ++at;
  return at;
}

}  // namespace

void pushUnknown(TokenSink& sink, Id unknown, Span span) {
  if (unknown == kNoId) {
    fail(ErrorCode::kInvalidInput, span.start, {"this model cannot read the text"});
  }
  sink.pushLossy(unknown, span);
}

size_t pushUnknownWindows(const Segment& segment, size_t at, size_t k, size_t stride, Id unknown,
                          TokenSink& sink) {
  const size_t repeats = endOfRepeats(segment.text, at) - at;
  if (repeats <= k || unknown == kNoId) {
    pushUnknown(sink, unknown, segment.span(at, at + k));
    return at + stride;
  }
  const size_t count = 1 + ((repeats - k) / stride);
  sink.pushLossyRun(unknown, count, segment.span(at, at + k), stride);
  return at + (count * stride);
}

}  // namespace scitok
