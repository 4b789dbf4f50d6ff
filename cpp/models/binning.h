#pragma once

#include <span>

#include "core/token_sink.h"
#include "kernels/bin_kernel.h"

namespace scitok {

// One id for each expression value. `Value` is float or double.
template <typename Value>
void encodeValues(const BinKernel& bins, std::span<const Value> values, TokenSink& sink) {
  for (size_t at = 0; at < values.size();) {
    const size_t count = bins.run(values.subspan(at), sink.ids.room(values.size() - at));
    sink.acceptRun(count, spanOf(at, at + 1), 1);
    at += count;
    for (const size_t end = std::min(values.size(), at + 4); at < end; ++at) {
      const BinKernel::Bin bin = bins.binOf(values[at]);
      if (bin.inRange) {
        sink.push(bin.id, spanOf(at, at + 1));
      } else {
        sink.pushLossy(bin.id, spanOf(at, at + 1));
      }
    }
  }
}

}  // namespace scitok
