#include "pipeline/windows.h"

#include "core/error.h"
#include "core/limits.h"
#include "pipeline/misfits.h"

namespace scitok {

WindowCutter::WindowCutter(const Framing& framing, const Request& request, uint32_t input)
    : frame_(framing, request),
      input_(input),
      room_(request.maxLength.value_or(0) - frame_.opening.size() - frame_.closing.size()),
      step_(room_ - request.stride.value_or(0)),
      givesOffsets_(request.givesOffsets) {}

bool WindowCutter::cutNext(const TokenSink& tokens, bool areAll, uint32_t& next, Batch& out) {
  if (isDone_) return false;
  const uint32_t total = tokens.ids.size();
  // The first window opens as the row would: stages write no opening token before a special one.
  const bool isLeftToStages = isFirst_ && frame_.isOpenedByStages();
  const bool hasOwnOpening = isLeftToStages && next < total && tokens.spansOf({next, total})[0].empty();
  const uint32_t first = next + (hasOwnOpening ? 1 : 0);
  if (!areAll && total - first <= room_) return false;

  const Span body{first, first + std::min(room_, total - first)};
  const std::span<const Span> spans = tokens.spansOf(body);
  TokenSink& sink = out.sink;
  const size_t start = sink.ids.size();
  if (hasOwnOpening || !isLeftToStages) pushSpecial(frame_.opening, sink);
  sink.ids.append(tokens.ids.from(body.start).first(body.size()));
  if (givesOffsets_) sink.spans.append(spans);
  pushSpecial(frame_.closingAfter(body.empty() ? kNoId : sink.ids.back()), sink);
  out.rows.push({static_cast<uint32_t>(sink.ids.size()), static_cast<uint32_t>(sink.ids.size() - start)});
  out.places.push({input_, body.empty() ? Span{} : Span{spans.front().start, spans.back().end}});

  isFirst_ = false;
  isDone_ = body.end == total;
  next = isDone_ ? total : first + step_;
  return true;
}

void WindowCutter::pushSpecial(std::span<const Id> ids, TokenSink& out) const {
  for (const Id id : ids) {
    out.ids.push(id);
    if (givesOffsets_) out.spans.push({});
  }
}

void encodeWindows(const Tokenizer& tokenizer, const Request& request, const Input& input, uint32_t index,
                   Batch& batch) {
  TokenSink& tokens = batch.uncut;
  tokens.ids.clear();
  tokens.spans.clear();
  startRow(request, true, tokens);
  const Sequence sequence = encodeSequence(tokenizer, request, input, tokens);
  if (request.givesNotices) {
    NoticeWriter writer(tokenizer, index, false, !input.masked.empty(), batch.notices);
    writer.addMisfits(request, input, sequence, tokens);
    writer.addLosses(tokens, sequence.notices, sequence.tokens, input.masked);
  }

  const size_t firstRow = batch.rows.size();
  WindowCutter cutter(tokenizer.framing, request, index);
  for (uint32_t next = 0; cutter.cutNext(tokens, true, next, batch);) {
    if (batch.sink.ids.size() > limits::kWindowIds)
      fail(ErrorCode::kLimit,
           {"the windows of one batch are over the limit of ", limits::kWindowIds, " ids"});
  }
  const bool isSuspect = mayBeMiswritten(tokenizer, request, input, sequence.size, tokens.lostSize > 0);
  batch.rows[firstRow].lostSize = isSuspect ? kSuspectRow : tokens.lostSize;
}

}  // namespace scitok
