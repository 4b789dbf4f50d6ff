#pragma once

#include "pipeline/request.h"
#include "pipeline/tokenizer.h"

namespace scitok {

// JavaScript reads these two as rows of 32-bit numbers: see js/src/engine/protocol.ts.
struct Row {
  uint32_t end;     // in `ids`; the row starts where the one before it ends
  uint32_t length;  // without padding
  uint32_t lossy;   // how many of its ids are unknown or out of range
};

struct RowNotice {
  uint32_t row;
  uint32_t code;  // a NoticeCode
  Span span;
  // For a row over its limit: how many tokens it has, and the limit.
  uint32_t tokens = 0;
  uint32_t limit = 0;
};

// The results of one call. It is reused, so that a small call allocates nothing.
struct Batch {
  // Replaces the results with those for these inputs. Spans and notices are filled in only if the request
  // tracks or masks.
  void encode(const Tokenizer& tokenizer, std::string_view bytes, std::span<const Input> inputs,
              const Request& request);
  // Gives back the memory of a large result.
  void recycle();

  TokenSink sink;
  Buffer<Row> rows;
  Buffer<RowNotice> notices;
};

}  // namespace scitok
