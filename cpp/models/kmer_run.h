#pragma once

#include <optional>

#include "core/token_sink.h"
#include "kernels/kmer_kernel.h"

namespace scitok {

// Pushes the windows that the kernel, if there is one, takes from `at` on. Returns where the next one starts.
inline size_t pushKmers(const std::optional<KmerKernel>& kernel, const Segment& segment, size_t at,
                        size_t stride, TokenSink& sink) {
  if (!kernel || !kernel->isBase(segment.text[at])) return at;
  const std::string_view rest = segment.text.substr(at);
  const size_t count = kernel->run(rest, stride, sink.ids.room(rest.size() / stride));
  sink.acceptRun(count, segment.span(at, at + kernel->k()), stride);
  return at + (count * stride);
}

// Pushes the unknown token for the window of `k` bytes at `at`, and for all that repeat it, as in a gap of N.
// Returns where the next window starts. `stride` is at most `k`.
size_t pushUnknownWindows(const Segment& segment, size_t at, size_t k, size_t stride, Id unknown,
                          TokenSink& sink);

}  // namespace scitok
