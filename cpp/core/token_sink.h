#pragma once

#include "core/buffer.h"
#include "core/notice.h"
#include "core/types.h"

namespace scitok {

// Where stages write their tokens. Spans and notices are kept only with `keepsOffsets`, so a plain `encode`
// runs the same stages and does not pay for them.
struct TokenSink {
  void push(Id id, Span span) {
    ids.push(id);
    if (keepsOffsets) spans.push(span);
  }

  // A token that does not say what the input was: an unknown, or a value out of range.
  void pushLossy(Id id, Span span);

  // As `pushLossy`, `count` times: each next token lies `step` further, which leaves no gap.
  void pushLossyRun(Id id, size_t count, Span first, uint32_t step);

  // Accepts `count` ids that a kernel wrote into `ids.room`: the first covers `first`, and each next one
  // lies `step` further.
  void acceptRun(size_t count, Span first, uint32_t step) {
    ids.advance(count);
    if (keepsOffsets) pushSpans(count, first, step);
  }

  void report(NoticeCode code, Span span, NoticeCause cause = NoticeCause::kUnspecified) {
    if (code <= NoticeCode::kReplaced) lostSize += span.size();
    if (keepsOffsets) notices.push({span, code, cause});
  }

  // For text that a stage leaves out, and that may be mere white space. It only adds to `lostSize`: the
  // notice follows from the gap in the spans.
  void skip(std::string_view text) {
    for (const char byte : text) lostSize += static_cast<uint8_t>(byte) > ' ' ? 1 : 0;
  }

  // Takes back the later tokens, none of which may count as lossy afterwards.
  void keepFirst(size_t count) {
    if (keepsOffsets) spans.resize(spans.size() - (ids.size() - count));
    ids.resize(count);
  }

  // Removes these tokens. The caller sees to `lossy`.
  void erase(Span tokens);

  // Requires `keepsOffsets`.
  [[nodiscard]] std::span<Span> spansOf(Span tokens) const {
    return {spans.end() - (ids.size() - tokens.start), tokens.size()};
  }

  bool keepsOffsets = false;
  // Whether stages that add special tokens of their own may do so.
  bool addsSpecialTokens = true;
  Buffer<Id> ids;
  Buffer<Span> spans;      // one for each of the last ids; those of earlier rows may have been let go
  Buffer<Span> lossy;      // runs of lossy tokens in the current row, as indices of `ids`
  Buffer<Notice> notices;  // in the current row
  // About how many bytes or values of the current row are lost. It needs no offsets, and costs
  // flawless input nothing.
  uint32_t lostSize = 0;
  uint32_t lossyEnd = 0;  // of the last lossy token, since overlapping k-mers must not count twice

 private:
  void pushSpans(size_t count, Span first, uint32_t step);
};

}  // namespace scitok
