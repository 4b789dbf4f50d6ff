#include "pipeline/notices.h"

#include <algorithm>
#include <utility>

#include "pipeline/misfits.h"

namespace scitok {
namespace {

void findLostMasks(std::span<const uint32_t> masked, std::span<const Span> spans, Buffer<Notice>& found) {
  size_t token = 0;
  for (const uint32_t position : masked) {
    while (token < spans.size() && spans[token].end <= position) ++token;
    if (token == spans.size() || spans[token].start > position)
      found.push({{position, position + 1}, NoticeCode::kMaskLost});
  }
}

}  // namespace

void sortNotices(std::span<Notice> notices) {
  const auto before = [](const Notice& a, const Notice& b) {
    if (a.span.start != b.span.start) return a.span.start < b.span.start;
    return a.code != b.code ? a.code < b.code : a.cause > b.cause;
  };
  if (std::ranges::is_sorted(notices, before)) return;
  std::ranges::make_heap(notices, before);
  std::ranges::sort_heap(notices, before);
}

Span inputBeyond(std::span<const Span> kept, uint32_t inputSize, const Request& request) {
  if (kept.empty()) return {0, inputSize};
  return request.truncatesLeft ? Span{0, kept.front().start} : Span{kept.back().end, inputSize};
}

std::optional<uint32_t> findWrittenMask(const Tokenizer& tokenizer, const TokenSink& sink, Span tokens,
                                        std::span<const uint32_t> masked) {
  const Id mask = tokenizer.specialIds[kMask];
  if (mask == kNoId || mask == tokenizer.specialIds[kUnk]) return std::nullopt;
  for (uint32_t token = tokens.start; token < tokens.end; ++token) {
    if (sink.ids[token] != mask) continue;
    if (masked.empty() || !isMasked(sink.spansOf({token, token + 1})[0], masked)) return token;
  }
  return std::nullopt;
}

uint32_t lengthLimit(const Tokenizer& tokenizer, const Request& request) {
  return std::min(request.maxLength.value_or(UINT32_MAX), tokenizer.maxLength.value_or(UINT32_MAX));
}

void NoticeWriter::addMisfits(const Request& request, const Input& input, const Sequence& sequence,
                              const TokenSink& sink) {
  const Span whole{0, sequence.size};
  if (hasWrongUnit(input)) add(NoticeCode::kWrongUnit, whole);
  if (tokenizer_.valueCount && *tokenizer_.valueCount != sequence.size)
    add(NoticeCode::kWrongLength, whole, sequence.size, *tokenizer_.valueCount);
  if (!tokenizer_.cleaner) return;

  const std::string_view text = input.bytes;
  if (splitsIntoKmers(tokenizer_, text, sink.spansOf(sequence.tokens))) {
    add(NoticeCode::kAlreadySplit, whole);
  } else if (!request.cleans) {
    layout_ = findMisreadLayout(tokenizer_, text);
  }
  if (const std::optional<Notice> form = findWrongForm(tokenizer_, text)) join(*form);
  lineageEnd_ = tokenizer_.cleaner->lineageSize(text);
  // Otherwise more text follows, or its positions are not those of its bytes.
  if (!request.cleans && sequence.size == text.size()) stop_ = findMisreadStop(tokenizer_, text);
}

void NoticeWriter::addLosses(const TokenSink& sink, Span notices, Span kept, std::span<const uint32_t> masked,
                             Span cut) {
  if (notices.empty() && sink.lossy.empty() && masked.empty() && !stop_ && !layout_) return;
  Scratch<Notice> found;
  const auto consider = [&](const Notice& notice) {
    const bool isCut = !cut.empty() && notice.span.start >= cut.start && notice.span.end <= cut.end;
    // A mending is reported only at its first place, and stands for those after it, which may be kept.
    const bool standsForKept = notice.code == NoticeCode::kMended && cut.start == 0;
    if ((!isCut || standsForKept) && notice.span.start >= lineageEnd_) found.push(notice);
  };
  for (const Notice& notice : sink.notices.from(notices.start).first(notices.size())) consider(notice);
  if (stop_) consider(*stop_);
  if (const std::optional<Notice> layout = std::exchange(layout_, std::nullopt)) consider(*layout);
  findLossyTokens(sink, kept, found);
  findLostMasks(masked, sink.spansOf(kept), found);
  sortNotices(found.from(0));
  for (const Notice& notice : found) join(notice);
}

void NoticeWriter::findLossyTokens(const TokenSink& sink, Span kept, Buffer<Notice>& found) const {
  const NoticeCode code = tokenizer_.bins ? NoticeCode::kOutOfRange : NoticeCode::kUnknown;
  const auto& special = tokenizer_.specialIds;
  const std::span<const Span> spans = sink.spansOf(kept);
  for (const Span run : sink.lossy) {
    const uint32_t last = std::min(run.end, kept.end);
    for (uint32_t start = std::max(run.start, kept.start), end = 0; start < last; start = end + 1) {
      // A lossy token that was masked is no loss.
      for (end = hasMask_ ? start : last; end < last && sink.ids[end] != special[kMask];) ++end;
      if (start == end) continue;
      const bool isPadding = sink.ids[start] == special[kPad] && special[kPad] != special[kUnk];
      found.push({{spans[start - kept.start].start, spans[end - 1 - kept.start].end},
                  code,
                  isPadding ? NoticeCause::kReadAsPadding : NoticeCause::kUnspecified});
    }
  }
}

void NoticeWriter::join(const Notice& notice) {
  if (notice.code == NoticeCode::kMended) {
    // Each chunk reports its own first.
    if ((std::exchange(mended_, mended_ | bitOf(notice.cause)) & bitOf(notice.cause)) != 0) return;
  } else if (const auto code = static_cast<size_t>(notice.code); code < latest_.size()) {
    uint32_t& latest = latest_[code];
    if (latest > 0 && out_[latest - 1].span.end >= notice.span.start) {
      uint32_t& end = out_[latest - 1].span.end;
      end = std::max(end, notice.span.end);
      return;
    }
    latest = out_.size() + 1;
  }
  out_.push({row_, notice.code, notice.cause, isInPair_, notice.span});
}

}  // namespace scitok
