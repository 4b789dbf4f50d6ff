#pragma once

#include <optional>

#include "core/token_sink.h"
#include "kernels/kmer_kernel.h"

namespace scitok {

// Pushes the windows that the kernel, if there is one, takes from `at` on. Returns where the next one starts.
inline size_t pushKmers(const std::optional<KmerKernel>& kernel, const Segment& segment, size_t at,
                        size_t step, TokenSink& sink) {
  if (!kernel || !kernel->isBase(segment.text[at])) return at;
  const std::string_view rest = segment.text.substr(at);
  const size_t count = kernel->run(rest, step, sink.ids.room(rest.size() / step));
  sink.acceptRun(count, segment.span(at, at + kernel->k()), step);
  return at + (count * step);
}

// Pushes the unknown token for the window of `k` bytes at `at`, and for all that repeat it, as in a gap of N.
// Returns where the next window starts. `step` is at most `k`.
size_t pushUnknownWindows(const Segment& segment, size_t at, size_t k, size_t step, Id unknown,
                          TokenSink& sink);

}  // namespace scitok
