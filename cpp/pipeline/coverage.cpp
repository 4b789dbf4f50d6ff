#include "pipeline/coverage.h"

#include "core/utf8.h"
#include "text/byte_set.h"
#include "text/unicode.h"

namespace scitok {
namespace {

bool isDropped(const Notice& notice) { return notice.code == NoticeCode::kDropped; }

// The usual case, which has no branch and so runs in vectors.
bool leaveNoGap(std::span<const Span> spans, size_t size) {
  if (spans.empty()) return false;
  uint32_t gaps = spans.front().start;
  for (size_t i = 1; i < spans.size(); ++i) gaps |= spans[i].start > spans[i - 1].end ? 1 : 0;
  return gaps == 0 && spans.back().end == size;
}

void findGaps(std::span<const Span> spans, size_t size, Buffer<Span>& gaps) {
  uint32_t reached = 0;
  for (const Span span : spans) {
    if (span.start > reached) gaps.push({reached, span.start});
    reached = std::max(reached, span.end);
  }
  if (reached < size) gaps.push(spanOf(reached, size));
}

void reportLost(std::string_view text, const Buffer<uint8_t>& lost, TokenSink& sink) {
  const size_t first = sink.notices.size();
  for (size_t at = 0; at < text.size(); ++at) {
    if (lost[at] == 0) continue;
    const size_t start = utf8::startOf(text, at);
    const utf8::Char character = utf8::charAt(text, start);
    at = start + character.size - 1;
    if (unicode::isPythonSpace(character.code)) {
      if (character.size == 1) at = endOfRepeats(text, at) - 1;
      continue;
    }
    if (sink.notices.size() > first && sink.notices.back().span.end == start) {
      sink.notices.back().span.end = at + 1;
    } else {
      sink.report(NoticeCode::kDropped, spanOf(start, at + 1));
    }
  }
}

}  // namespace

void Coverage::encode(const Segment& segment, TokenSink& sink) const {
  const size_t firstSpan = sink.spans.size();
  const size_t firstNotice = sink.notices.size();
  encoder_.encode(segment, sink);

  const std::span<const Span> spans = sink.spans.from(firstSpan);
  const std::span<Notice> notices = sink.notices.from(firstNotice);
  if (notices.empty() && leaveNoGap(spans, segment.size())) return;
  Scratch<Span> gaps;
  findGaps(spans, segment.size(), gaps);
  if (gaps.empty() && std::ranges::none_of(notices, isDropped)) return;

  Scratch<uint8_t> lost;
  lost.assign(segment.size(), 0);
  const auto paint = [&](Span span, uint8_t value) {
    std::fill_n(lost.data() + span.start, span.size(), value);
  };
  for (const Span gap : gaps) paint(gap, 1);
  // Text that is reported as replaced is not reported again.
  for (const Notice& notice : notices) paint(notice.span, isDropped(notice) ? 1 : 0);
  sink.notices.resize(sink.notices.size() - std::ranges::remove_if(notices, isDropped).size());
  reportLost(segment.text, lost, sink);
}

}  // namespace scitok
