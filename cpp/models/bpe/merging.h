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

// Applies merges until none is left. Right for any list of merges. A word longer than `window` takes linear
// time, unless the merges carry the effect of a letter back that far.
void mergeSymbols(const MergeTable& merges, Buffer<Symbol>& symbols, size_t window = 1024);

}  // namespace scitok
