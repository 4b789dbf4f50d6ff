#pragma once

#include "core/buffer.h"
#include "core/types.h"

namespace scitok {

// In the order of NOTICE_CODES in js/src/tokenizer/notices.ts.
enum class NoticeCode : uint8_t {
  kUnknown,
  kDropped,
  kReplaced,
  kOutOfRange,
  kExtraSpecial,
  kTooLong,
  kTruncated
};

// Trouble with a stretch of text.
struct Notice {
  Span span;
  NoticeCode code;
};

// Where stages write their tokens. Spans and notices are kept only with `keepsOffsets`, so a plain `encode`
// runs the same stages and does not pay for them.
struct TokenSink {
  void push(Id id, Span span) {
    ids.push(id);
    if (keepsOffsets) spans.push(span);
  }

  // A token that does not say what the input was: an unknown, or a value out of range.
  void pushLossy(Id id, Span span) {
    if (!lossy.empty() && lossy.back().end == ids.size()) {
      ++lossy.back().end;
    } else {
      lossy.push(spanOf(ids.size(), ids.size() + 1));
    }
    push(id, span);
  }

  // Accepts `count` ids that a kernel wrote into `ids.room`: the first covers `first`, and each next one
  // lies `stride` further.
  void acceptRun(size_t count, Span first, uint32_t stride) {
    ids.advance(count);
    if (!keepsOffsets) return;
    Span* span = spans.room(count);
    for (uint32_t i = 0; i < count; ++i) span[i] = {first.start + (i * stride), first.end + (i * stride)};
    spans.advance(count);
  }

  // Takes back the later tokens, none of which may count as lossy afterwards.
  void keepFirst(size_t count) {
    ids.resize(count);
    if (keepsOffsets) spans.resize(count);
  }

  void report(NoticeCode code, Span span) {
    if (keepsOffsets) notices.push({span, code});
  }

  bool keepsOffsets = false;
  // Whether stages that add special tokens of their own may do so.
  bool addsSpecialTokens = true;
  Buffer<Id> ids;
  Buffer<Span> spans;      // one for each id
  Buffer<Span> lossy;      // runs of lossy tokens in the current row, as indices of `ids`
  Buffer<Notice> notices;  // in the current row
};

}  // namespace scitok
