#include "pipeline/coverage.h"

#include "text/unicode.h"
#include "text/utf8.h"

namespace scitok {
namespace {

bool isDropped(const Mark& mark) { return mark.code == NoticeCode::kDropped; }

void findGaps(std::span<const Span> spans, size_t size, Buffer<Span>& gaps) {
  uint32_t reached = 0;
  for (const Span span : spans) {
    if (span.start > reached) gaps.push({reached, span.start});
    reached = std::max(reached, span.end);
  }
  if (reached < size) gaps.push(spanOf(reached, size));
}

void markLost(std::string_view text, const Buffer<uint8_t>& lost, TokenSink& sink) {
  const size_t first = sink.marks.size();
  for (size_t at = 0; at < text.size(); ++at) {
    if (lost[at] == 0) continue;
    const size_t start = utf8::startOf(text, at);
    const utf8::Char character = utf8::charAt(text, start);
    at = start + character.size - 1;
    if (unicode::isPythonSpace(character.code)) continue;
    if (sink.marks.size() > first && sink.marks.back().span.end == start) {
      sink.marks.back().span.end = at + 1;
    } else {
      sink.mark(NoticeCode::kDropped, spanOf(start, at + 1));
    }
  }
}

}  // namespace

void Coverage::encode(const Piece& piece, TokenSink& sink) const {
  const size_t firstSpan = sink.spans.size();
  const size_t firstMark = sink.marks.size();
  encoder_.encode(piece, sink);
  if (!sink.tracking) return;

  Scratch<Span> gaps;
  findGaps(sink.spans.from(firstSpan), piece.size(), gaps);
  const std::span<Mark> marks = sink.marks.from(firstMark);
  if (gaps.empty() && std::ranges::none_of(marks, isDropped)) return;

  Scratch<uint8_t> lost;
  lost.assign(piece.size(), 0);
  const auto paint = [&](Span span, uint8_t value) {
    std::fill_n(lost.data() + span.start, span.size(), value);
  };
  for (const Span gap : gaps) paint(gap, 1);
  // Text that is reported as replaced is not reported again.
  for (const Mark& mark : marks) paint(mark.span, isDropped(mark) ? 1 : 0);
  sink.marks.resize(sink.marks.size() - std::ranges::remove_if(marks, isDropped).size());
  markLost(piece.text, lost, sink);
}

}  // namespace scitok
