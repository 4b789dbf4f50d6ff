#include "pipeline/stream.h"

#include "pipeline/truncation.h"

namespace scitok {
namespace {

// About how many ids one call of `drain` gives. They stay in the processor's cache until they are copied.
constexpr size_t kIdsAtOnce = size_t{1} << 16;

Request withNotices(Request request, std::span<const uint32_t> masked) {
  request.givesNotices = true;
  request.masked = masked;
  return request;
}

}  // namespace

Stream::Stream(const Tokenizer& tokenizer, const Request& request, InputForm form, uint32_t chunkSize)
    : tokenizer_(tokenizer),
      masked_(request.masked.begin(), request.masked.end()),
      request_(withNotices(request, masked_)),
      frame_(tokenizer.framing, request),
      chunks_(tokenizer, request_, form, chunkSize),
      writer_(tokenizer, 0, false, !masked_.empty(), notices_) {
  startRow(request_, true, tokens_);
  if (request.stride) cutter_.emplace(tokenizer.framing, request, 0);
}

void Stream::append(std::string_view bytes, std::string_view ahead) { chunks_.append(bytes, ahead); }

void Stream::drain(bool hasAllText, Batch& out) {
  out.clear();
  out.sink.keepsOffsets = request_.givesOffsets;
  for (;;) {
    handOver(out);
    if (isEnded_ || out.sink.ids.size() >= kIdsAtOnce) break;
    eraseTokens(tokens_, {0, std::exchange(next_, 0)});
    const std::optional<Chunk> chunk = chunks_.next(hasAllText, tokens_);
    if (!chunk) break;
    accept(*chunk);
  }
}

void Stream::accept(const Chunk& chunk) {
  const Sequence& sequence = chunk.sequence;
  if (position() == sequence.size) writer_.addMisfits(request_, chunk.input, sequence, tokens_);
  applyMask(tokenizer_, masked_, sequence.tokens, tokens_);
  total_ += sequence.tokens.size();
  isEnded_ = chunk.isLast;
  if (isEnded_ && !notices_.empty() && notices_[0].code == NoticeCode::kAlreadySplit)
    notices_[0].span.end = position();

  if (request_.truncation != Truncation::kNone) return truncateHeld();
  const auto masks = std::span(std::ranges::lower_bound(masked_, position() - sequence.size),
                               std::ranges::lower_bound(masked_, position()));
  writer_.addLosses(tokens_, sequence.notices, sequence.tokens, masks);
  tokens_.lossy.clear();
  tokens_.notices.clear();
}

uint32_t Stream::roomWithin(uint32_t length) const { return length - std::min(length, frame_.rowSize()); }

Span Stream::inputBeyondKept(uint32_t count) const {
  return inputBeyond(tokens_.spansOf(keptOf(spanOf(0, tokens_.ids.size()), count, request_)), position(),
                     request_);
}

// Only the tokens that truncation leaves are held, and their losses wait until it is known which they are.
void Stream::truncateHeld() {
  const uint32_t maxLength = request_.maxLength.value_or(0);
  const uint32_t held = tokens_.ids.size();
  const uint32_t kept = std::min(held, roomWithin(maxLength));
  const Span cutTokens = cutOf({0, held}, kept, request_);
  if (const auto mask = cutMask_ ? std::nullopt : findWrittenMask(tokenizer_, tokens_, cutTokens, masked_))
    cutMask_ = tokens_.spansOf({*mask, *mask + 1})[0];
  eraseTokens(tokens_, cutTokens);
  if (!isEnded_) return;

  const Span cut = kept < total_ ? inputBeyondKept(kept) : Span{};
  writer_.addLosses(tokens_, spanOf(0, tokens_.notices.size()), {0, kept}, masked_, cut);
  if (cutMask_) writer_.add(NoticeCode::kMaskLost, *cutMask_);
  if (kept < total_) writer_.add(NoticeCode::kTruncated, cut, total_ + frame_.rowSize(), maxLength);
  total_ = kept;
}

void Stream::handOver(Batch& out) {
  if (!cutter_) return handOverRow(out);
  while (out.sink.ids.size() < kIdsAtOnce && cutter_->cutNext(tokens_, isEnded_, next_, out)) {
  }
}

void Stream::handOverRow(Batch& out) {
  if (isClosed_ || (request_.truncation != Truncation::kNone && !isEnded_)) return;
  // A row over the limit gets a notice that says which input lies past it. The tokens that mark that place
  // are held back until it is known.
  const uint32_t limit = lengthLimit(tokenizer_, request_);
  const uint32_t room = roomWithin(limit);
  const bool isTooLong = total_ > room;
  if (isTooLong && !pastLimit_ && (isEnded_ || !request_.truncatesLeft)) pastLimit_ = inputBeyondKept(room);
  const bool mustWait = !isEnded_ && !pastLimit_ && limit < UINT32_MAX;
  if (mustWait && !isTooLong) return;
  const uint32_t end = tokens_.ids.size() - (mustWait ? room : 0);

  TokenSink& sink = out.sink;
  const size_t start = sink.ids.size();
  if (!std::exchange(isOpened_, true)) {
    for (const Id id : frame_.rowOpening) sink.push(id, {});
  }
  const Span part{next_, static_cast<uint32_t>(std::min<size_t>(end, next_ + kIdsAtOnce))};
  sink.ids.append(tokens_.ids.from(part.start).first(part.size()));
  if (request_.givesOffsets) sink.spans.append(tokens_.spansOf(part));
  if (!part.empty()) {
    lastId_ = sink.ids.back();
    lastEnd_ = tokens_.spansOf(part).back().end;
  }
  next_ = part.end;
  isClosed_ = isEnded_ && next_ == end;
  if (isClosed_) {
    for (const Id id : frame_.closingAfter(lastId_)) sink.push(id, {lastEnd_, lastEnd_});
  }
  length_ += sink.ids.size() - start;
  if (!isClosed_) return;

  out.rows.push({static_cast<uint32_t>(sink.ids.size()), length_});
  if (!pastLimit_) return;
  if (!request_.truncatesLeft) pastLimit_->end = position();
  writer_.add(NoticeCode::kTooLong, *pastLimit_, total_ + frame_.rowSize(), limit);
}

}  // namespace scitok
