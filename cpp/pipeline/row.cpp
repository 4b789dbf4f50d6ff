#include "pipeline/row.h"

#include <algorithm>

#include "core/error.h"
#include "pipeline/body.h"
#include "text/offsets.h"

namespace scitok {
namespace {

class RowEncoder {
 public:
  RowEncoder(const Tokenizer& tokenizer, const Request& request, std::string_view bytes, InputForm form,
             Batch& batch)
      : tokenizer_(tokenizer),
        request_(request),
        bytes_(bytes),
        form_(form),
        batch_(batch),
        sink_(batch.sink) {}

  void run() {
    const Framing& framing = tokenizer_.framing;
    const size_t first = sink_.ids.size();
    sink_.lossy.clear();
    sink_.notices.clear();
    if (request_.opens && !framing.clsPerSegment) {
      for (const Id id : framing.opening) sink_.push(id, {});
    }
    body_ = sink_.ids.size();
    frameSize_ = body_ - first + (request_.closes ? framing.closing.size() : 0);

    pushBody();
    if (!request_.masked.empty()) mask();
    const Span kept = tokensWithin(request_.truncates ? request_.maxLength : std::nullopt);
    const uint32_t lossy = settleLossy(kept);
    if (request_.tracks) addNotices(kept);
    if (kept.size() < sink_.ids.size() - body_) cutTo(kept);

    if (request_.closes) {
      const uint32_t end = sink_.keepsOffsets && !kept.empty() ? sink_.spans.back().end : 0;
      for (const Id id : framing.closing) sink_.push(id, {end, end});
    }
    batch_.rows.push(
        {static_cast<uint32_t>(sink_.ids.size()), static_cast<uint32_t>(sink_.ids.size() - first), lossy});
  }

 private:
  // Leaves all positions in the caller's units.
  void pushBody() {
    const bool convertsOffsets =
        sink_.keepsOffsets && (form_ == InputForm::kString || form_ == InputForm::kBrokenString);
    Utf16Offsets offsets(bytes_);
    try {
      size_ = encodeBody(tokenizer_, bytes_, form_, request_.cleans, sink_);
    } catch (Error& error) {
      if (convertsOffsets && error.offset) error.offset = offsets.at(*error.offset);
      throw;
    }
    if (!convertsOffsets) return;
    for (Span& span : sink_.spans.from(body_)) span = offsets.of(span);
    size_ = offsets.at(size_);
    sortNotices();
    for (Notice& notice : sink_.notices) notice.span = offsets.of(notice.span);
  }

  void mask() {
    if (request_.masked.back() >= size_) {
      fail(ErrorCode::kInvalidArgument,
           {"mask position ", request_.masked.back(), " is outside the input, whose length is ", size_});
    }
    for (size_t i = body_; i < sink_.ids.size(); ++i) {
      const auto position = std::ranges::lower_bound(request_.masked, sink_.spans[i].start);
      if (position != request_.masked.end() && *position < sink_.spans[i].end)
        sink_.ids[i] = tokenizer_.specialIds[kMask];
    }
  }

  // The tokens of the body that a row of this length has room for.
  [[nodiscard]] Span tokensWithin(std::optional<uint32_t> length) const {
    const size_t end = sink_.ids.size();
    const size_t count =
        length ? std::min(end - body_, *length - std::min<size_t>(*length, frameSize_)) : end - body_;
    return request_.truncatesLeft ? spanOf(end - count, end) : spanOf(body_, body_ + count);
  }

  // Counts and reports the lossy tokens that were neither cut nor masked.
  uint32_t settleLossy(Span kept) {
    const NoticeCode code = tokenizer_.bins ? NoticeCode::kOutOfRange : NoticeCode::kUnknown;
    uint32_t count = 0;
    for (const Span run : sink_.lossy) {
      bool continues = false;
      for (uint32_t i = std::max(run.start, kept.start); i < std::min(run.end, kept.end); ++i) {
        const bool continued =
            std::exchange(continues, request_.masked.empty() || sink_.ids[i] != tokenizer_.specialIds[kMask]);
        if (!continues) continue;
        ++count;
        if (!sink_.keepsOffsets) continue;
        if (!continued) sink_.report(code, sink_.spans[i]);
        sink_.notices.back().span.end = std::max(sink_.notices.back().span.end, sink_.spans[i].end);
      }
    }
    return count;
  }

  void sortNotices() const {
    const auto before = [](const Notice& a, const Notice& b) {
      return a.span.start != b.span.start ? a.span.start < b.span.start : a.code < b.code;
    };
    if (std::ranges::is_sorted(sink_.notices, before)) return;
    std::ranges::make_heap(sink_.notices, before);
    std::ranges::sort_heap(sink_.notices, before);
  }

  // The input that lies beyond these tokens.
  [[nodiscard]] Span inputBeyond(Span tokens) const {
    if (tokens.empty()) return {0, size_};
    return request_.truncatesLeft ? Span{0, sink_.spans[tokens.start].start}
                                  : Span{sink_.spans[tokens.end - 1].end, size_};
  }

  void addNotices(Span kept) {
    const auto row = static_cast<uint32_t>(batch_.rows.size());
    const bool isCut = kept.size() < sink_.ids.size() - body_;
    const Span cut = isCut ? inputBeyond(kept) : Span{};

    sortNotices();
    std::array<std::optional<size_t>, static_cast<size_t>(NoticeCode::kTooLong)> latest;  // by code
    for (const auto [span, code] : sink_.notices) {
      if (!cut.empty() && span.start >= cut.start && span.end <= cut.end) continue;
      std::optional<size_t>& previous = latest[static_cast<size_t>(code)];
      if (previous && batch_.notices[*previous].span.end >= span.start) {
        uint32_t& end = batch_.notices[*previous].span.end;
        end = std::max(end, span.end);
      } else {
        previous = batch_.notices.size();
        batch_.notices.push({row, static_cast<uint32_t>(code), span});
      }
    }

    const auto overLimit = [&](NoticeCode code, size_t tokens, uint32_t limit) {
      batch_.notices.push({row, static_cast<uint32_t>(code), inputBeyond(tokensWithin(limit)),
                           static_cast<uint32_t>(tokens + frameSize_), limit});
    };
    if (isCut) overLimit(NoticeCode::kTruncated, sink_.ids.size() - body_, request_.maxLength.value_or(0));
    const uint32_t limit =
        std::min(request_.maxLength.value_or(UINT32_MAX), tokenizer_.maxLength.value_or(UINT32_MAX));
    if (!request_.unbounded && kept.size() + frameSize_ > limit)
      overLimit(NoticeCode::kTooLong, kept.size(), limit);
  }

  void cutTo(Span kept) {
    sink_.keepFirst(kept.end);
    sink_.ids.erase(body_, kept.start);
    if (sink_.keepsOffsets) sink_.spans.erase(body_, kept.start);
  }

  const Tokenizer& tokenizer_;
  const Request& request_;
  std::string_view bytes_;
  InputForm form_;
  Batch& batch_;
  TokenSink& sink_;
  size_t body_ = 0;       // the index of the first token after the opening ones
  size_t frameSize_ = 0;  // how many special tokens go around the body
  uint32_t size_ = 0;     // of the input
};

}  // namespace

void encodeRow(const Tokenizer& tokenizer, const Request& request, std::string_view bytes, InputForm form,
               Batch& batch) {
  RowEncoder(tokenizer, request, bytes, form, batch).run();
}

}  // namespace scitok
