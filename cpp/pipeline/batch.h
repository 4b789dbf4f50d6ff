#pragma once

#include "pipeline/notices.h"
#include "pipeline/request.h"
#include "pipeline/tokenizer.h"

namespace scitok {

struct Row {
  uint32_t end;     // in `ids`; the row starts where the one before it ends
  uint32_t length;  // without padding
  // About how much of its input is unknown or dropped, or the most that can be. An input's first window has
  // it for all of them.
  uint32_t lostSize = 0;
  Span second;  // the tokens of a pair's second sequence, from the start of the row without its padding
};

struct WindowPlace {
  uint32_t input;
  Span span;
};

// The results of one call. It is reused, so that a small call allocates nothing.
struct Batch {
  // Replaces the results with those for the rows that `entries` lay out in `bytes`.
  void encode(const Tokenizer& tokenizer, std::string_view bytes, std::span<const InputEntry> entries,
              const Request& request);
  void clear();
  // Gives back the memory of a large result.
  void recycle();

  TokenSink sink;             // the ids, and with `givesOffsets` their spans
  Buffer<uint8_t> narrowIds;  // the ids in place of the sink's, unless it is empty: see narrow.h
  Buffer<Id> types;           // with `givesTypes`, one for each id
  Buffer<Row> rows;
  Buffer<WindowPlace> places;  // for windows, one for each row
  Buffer<RowNotice> notices;   // with `givesNotices`, in the order of the inputs
  TokenSink uncut;             // working memory: the tokens that windows are being cut from
};

}  // namespace scitok
