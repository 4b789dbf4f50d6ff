#pragma once

#include "core/buffer.h"
#include "models/bpe/merge_table.h"

namespace scitok {

// A token in the making.
struct Symbol {
  Id id;
  Span span;
  bool unknown = false;
};

// Applies merges until none is left. Right for any list of merges, in O(n log n).
void mergeSymbols(const MergeTable& merges, Buffer<Symbol>& symbols);

}  // namespace scitok
