#pragma once

#include <string_view>

#include "core/buffer.h"
#include "core/token_sink.h"

namespace scitok {

// A segment and the edits that a normalizer makes to it, from left to right. Text that is not edited is not
// copied, and the way back to the source is kept only while the sink is tracking.
class Rewrite {
 public:
  Rewrite(const Segment& source, TokenSink& sink) : source_(source), sink_(sink) {}

  [[nodiscard]] const Segment& source() const { return source_; }
  [[nodiscard]] bool keepsOffsets() const { return sink_.keepsOffsets; }

  void replace(size_t start, size_t end, std::string_view text);
  // Replaces bytes one for one: the caller fills in the result.
  char* overwrite(size_t start, size_t end);
  // If all the text so far is deleted, the next character counts as the input's first in its place.
  void forgetDeletedStart();
  // Reports what an edit loses. Positions are the source's.
  void report(NoticeCode code, size_t start, size_t end, NoticeCause cause = NoticeCause::kUnspecified) {
    sink_.report(code, source_.span(start, end), cause);
  }

  // Ends the edits. The result lives as long as this object.
  Segment finish();
  // Where a span of the result came from.
  [[nodiscard]] Span sourceOf(Span span) const;
  // Replaces each span with its source.
  void carryBack(std::span<Span> spans) const;
  [[nodiscard]] bool edited() const { return edited_; }

 private:
  struct Edit {
    Span result;
    Span source;
  };

  // Copies the source up to `start`, and makes `size` bytes stand for the source from there to `end`.
  char* splice(size_t start, size_t end, size_t size);

  Segment source_;
  TokenSink& sink_;
  Scratch<char> result_;
  Scratch<Edit> edits_;  // between two of them, the result follows the source byte for byte
  size_t consumed_ = 0;
  uint32_t firstCharacterSize_ = 0;
  bool edited_ = false;
};

}  // namespace scitok
