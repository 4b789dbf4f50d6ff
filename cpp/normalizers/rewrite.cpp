#include "normalizers/rewrite.h"

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "core/utf8.h"

namespace scitok {
namespace {

// Edits are mostly a few bytes, for which a call to memcpy costs more than the copy.
void copyBytes(std::string_view bytes, char* out) {
  if (bytes.size() > 16) {
    std::memcpy(out, bytes.data(), bytes.size());
    return;
  }
#pragma clang loop vectorize(disable) unroll(disable)
  for (const char byte : bytes) *out++ = byte;
}

}  // namespace

char* Rewrite::splice(size_t start, size_t end, size_t size) {
  const size_t kept = start - consumed_;
  if (result_.size() + kept + size > limits::kRewrittenBytes) {
    fail(ErrorCode::kLimit,
         {"the normalized input is over the limit of ", limits::kRewrittenBytes, " bytes"});
  }
  if (!edited_) result_.room(source_.size() + size + 1);
  edited_ = true;

  if (consumed_ < source_.firstCharacterSize) {
    firstCharacterSize_ =
        result_.size() +
        (start < source_.firstCharacterSize ? kept + size : source_.firstCharacterSize - consumed_);
  }
  char* out = result_.room(kept + size);
  copyBytes(slice(source_.text, consumed_, start), out);
  result_.advance(kept + size);
  consumed_ = end;
  return out + kept;
}

void Rewrite::replace(size_t start, size_t end, std::string_view text) {
  copyBytes(text, splice(start, end, text.size()));
  if (keepsOffsets() && (text.size() != 1 || end - start != 1)) {
    edits_.push({spanOf(result_.size() - text.size(), result_.size()), spanOf(start, end)});
  }
}

char* Rewrite::overwrite(size_t start, size_t end) {
  char* out = splice(start, end, end - start);
  if (start < source_.firstCharacterSize && source_.firstCharacterSize < end)
    firstCharacterSize_ -= end - source_.firstCharacterSize;
  return out;
}

void Rewrite::forgetDeletedStart() {
  if (result_.empty() && source_.firstCharacterSize > 0 && consumed_ < source_.size())
    source_.firstCharacterSize =
        std::max<uint32_t>(source_.firstCharacterSize, utf8::advance(source_.text, consumed_, 1));
}

Segment Rewrite::finish() {
  if (!edited_) return source_;
  splice(source_.size(), source_.size(), 0);
  return {textOf(result_), 0, firstCharacterSize_};
}

void Rewrite::carryBack(std::span<Span> spans) const {
  if (edits_.empty() && source_.offset == 0) return;
  // Spans come in order, and most lie between the same two edits as the one before, so that they only shift.
  Span between;
  uint32_t shift = 0;
  const Edit* next = edits_.begin();
  for (Span& span : spans) {
    if (span.start >= between.end) {
      for (; next != edits_.end() && next->result.start <= span.start; ++next) {
        between.start = next->result.end;
        shift = next->source.end - next->result.end;
      }
      between.end = next != edits_.end() ? next->result.start : UINT32_MAX;
    }
    const bool shifts = span.start >= between.start && span.end <= between.end;
    span = shifts ? source_.span(span.start + shift, span.end + shift) : sourceOf(span);
  }
}

Span Rewrite::sourceOf(Span span) const {
  const auto lastEditBefore = [&](uint32_t limit) {
    const Edit* after =
        std::ranges::partition_point(edits_, [&](const Edit& edit) { return edit.result.start < limit; });
    return after == edits_.begin() ? Edit{} : after[-1];
  };
  // Text deleted at either end of the span stays outside it.
  const Edit first = lastEditBefore(span.start + 1);
  const uint32_t start =
      span.start < first.result.end ? first.source.start : first.source.end + span.start - first.result.end;
  if (span.empty()) return source_.span(start, start);
  const Edit last = lastEditBefore(span.end);
  return source_.span(start, last.source.end + (span.end > last.result.end ? span.end - last.result.end : 0));
}

}  // namespace scitok
