#include "pipeline/row.h"

#include <algorithm>

#include "core/error.h"
#include "pipeline/misfits.h"

namespace scitok {
namespace {

size_t sequenceAt(const PairPart& part) { return part.source == PairPart::kFirst ? 0 : 1; }

// Whether a row that is too long must be cut or get a notice.
bool heedsLength(const Request& request) {
  return request.givesNotices || request.truncation != Truncation::kNone;
}

}  // namespace

RowEncoder::RowEncoder(const Tokenizer& tokenizer, const Request& request, Batch& batch)
    : tokenizer_(tokenizer),
      request_(request),
      batch_(batch),
      sink_(batch.sink),
      frame_(tokenizer.framing, request),
      followsPython_(tokenizer.framing.pair && tokenizer.framing.pair->followsPython),
      plain_(tokenizer.plainLetters && !request.givesOffsets && !request.givesTypes ? &*tokenizer.plainLetters
                                                                                    : nullptr),
      longestPlainRow_(heedsLength(request) ? lengthLimit(tokenizer, request) : UINT32_MAX) {
  const Framing& framing = tokenizer.framing;
  const auto typeAt = [&](size_t place) { return framing.types.empty() ? 0 : framing.types[place]; };
  for (size_t place = 0; const Id id : frame_.rowOpening)
    loneParts_.push({PairPart::kSpecialToken, id, typeAt(place++)});
  size_t place = framing.opening.size();
  loneParts_.push({PairPart::kFirst, kNoId, typeAt(place)});
  for (const Id id : frame_.closing) loneParts_.push({PairPart::kSpecialToken, id, typeAt(++place)});
}

void RowEncoder::layOutPair() {
  const std::optional<PairFraming>& pair = tokenizer_.framing.pair;
  if (!pair) fail(ErrorCode::kUnsupported, {"this model has no rule for a pair of sequences"});
  const bool isFramed = request_.addsOpening || request_.addsClosing;
  for (PairPart part : pair->parts) {
    // Python's classes tell the types from the special tokens.
    if (!isFramed && followsPython_) part.type = 0;
    if (isFramed || part.source != PairPart::kSpecialToken) pairParts_.push(part);
  }
}

// Gives a row of plain letters straight to the model, and keeps no offsets. Returns false, having added
// nothing, for any other row, and for one that must be cut or needs a notice.
bool RowEncoder::encodePlain(std::string_view text) {
  // A longer row gains little, and would lose much by being encoded twice.
  constexpr size_t kLongestTried = 4096;
  const auto& [others, model] = *plain_;
  if (text.empty() || (heedsLength(request_) && text.size() > kLongestTried) ||
      others.find(text, 0) < text.size())
    return false;

  startRow(request_, false, sink_);
  const uint32_t start = sink_.ids.size();
  for (const Id id : frame_.opening) sink_.ids.push(id);
  const size_t first = sink_.ids.size();
  model->encode({text, 0, 1}, sink_);
  const size_t length = sink_.ids.size() - start + frame_.closing.size();
  if (length > longestPlainRow_ || (request_.givesNotices && sink_.lostSize > 0)) {
    sink_.ids.resize(start);
    return false;
  }
  for (const Id id : frame_.closingAfter(sink_.ids.size() > first ? sink_.ids.back() : kNoId))
    sink_.ids.push(id);
  const uint32_t end = sink_.ids.size();
  batch_.rows.push({end, end - start, sink_.lostSize});
  return true;
}

void RowEncoder::encode(const RowInput& input) {
  if (plain_ != nullptr && !input.second && input.first.masked.empty() && encodePlain(input.first.bytes))
    return;
  if (input.second && pairParts_.empty()) layOutPair();
  // transformers' fast classes take an empty second sequence for none.
  const bool isPair = input.second && (followsPython_ || !input.second->bytes.empty());
  parts_ = (isPair ? pairParts_ : loneParts_).from(0);
  sequenceCount_ = isPair ? 2 : 1;
  sequences_[1] = {};

  startRow(request_, request_.givesOffsets || request_.givesNotices || !input.first.masked.empty(), sink_);
  if (!request_.givesOffsets) sink_.spans.clear();
  const uint32_t start = sink_.ids.size();
  for (const PairPart& part : parts_) {
    if (part.source == PairPart::kSpecialToken) {
      sink_.push(part.id, {});
    } else {
      sequences_[sequenceAt(part)] = pushSequence(input, sequenceAt(part));
    }
  }

  const Lengths lengths{sequences_[0].tokens.size(), sequences_[1].tokens.size()};
  const Lengths kept = request_.truncation == Truncation::kNone
                           ? lengths
                           : fit(lengths, request_.maxLength.value_or(0), request_.truncation);
  const bool isCut = kept != lengths;
  Row row{.lostSize = lostSizeOf(input, kept, isCut)};
  if (request_.givesNotices) addNotices(input, kept, row.lostSize == 0 && sink_.notices.empty());
  if (isCut || isPair || request_.givesOffsets || request_.givesTypes || tokenizer_.framing.closesOnce)
    finish(start, kept, row);
  row.end = sink_.ids.size();
  row.length = row.end - start;
  batch_.rows.push(row);
}

Sequence RowEncoder::pushSequence(const RowInput& input, size_t which) {
  if (which == 0 || !input.second) return encodeSequence(tokenizer_, request_, input.first, sink_);
  try {
    return encodeSequence(tokenizer_, request_, *input.second, sink_);
  } catch (Error& error) {
    error.isInPair = true;
    throw;
  }
}

Lengths RowEncoder::fit(Lengths lengths, uint32_t length, Truncation how) const {
  const uint32_t specials = parts_.size() - sequenceCount_;
  return truncate(lengths, length - std::min(length, specials), how, followsPython_);
}

uint32_t RowEncoder::lostSizeOf(const RowInput& input, Lengths kept, bool isCut) const {
  const auto isSuspect = [&](const Input& text, const Sequence& sequence) {
    return mayBeMiswritten(tokenizer_, request_, text, sequence.size, sink_.lostSize > 0);
  };
  if (isSuspect(input.first, sequences_[0]) || (input.second && isSuspect(*input.second, sequences_[1])))
    return kSuspectRow;
  if (!isCut) return sink_.lostSize;
  if (findCutMask(input, 0, kept) || findCutMask(input, 1, kept)) return kSuspectRow;
  // What is lost in a row that was cut is a share of less input, and only notices tell of how much.
  return keepsLossyToken(kept) ? INT32_MAX : sink_.lostSize;
}

bool RowEncoder::keepsLossyToken(Lengths kept) const {
  for (size_t which = 0; which < sequenceCount_; ++which) {
    const Span tokens = keptOf(sequences_[which].tokens, kept[which], request_);
    for (const Span run : sink_.lossy) {
      if (run.start < tokens.end && run.end > tokens.start) return true;
    }
  }
  return false;
}

std::optional<uint32_t> RowEncoder::findCutMask(const RowInput& input, size_t which, Lengths kept) const {
  return findWrittenMask(tokenizer_, sink_, cutOf(sequences_[which].tokens, kept[which], request_),
                         which == 0 ? input.first.masked : std::span<const uint32_t>());
}

void RowEncoder::addNotices(const RowInput& input, Lengths kept, bool isFlawless) {
  const uint32_t specials = parts_.size() - sequenceCount_;
  const uint32_t wholeLength = specials + sequences_[0].tokens.size() + sequences_[1].tokens.size();
  const uint32_t length = specials + kept[0] + kept[1];
  const uint32_t limit = lengthLimit(tokenizer_, request_);
  const Lengths seen = length > limit ? fit(kept, limit, Truncation::kLongestFirst) : kept;

  for (size_t which = 0; which < sequenceCount_; ++which) {
    const Sequence& sequence = sequences_[which];
    const Input& text = which > 0 && input.second ? *input.second : input.first;
    const auto beyond = [&](uint32_t count) {
      return inputBeyond(sink_.spansOf(keptOf(sequence.tokens, count, request_)), sequence.size, request_);
    };
    const bool isCut = kept[which] < sequence.tokens.size();
    const Span cut = isCut ? beyond(kept[which]) : Span{};

    NoticeWriter writer(tokenizer_, batch_.rows.size(), which > 0, !text.masked.empty(), batch_.notices);
    if (!isFlawless) writer.addMisfits(request_, text, sequence, sink_);
    writer.addLosses(sink_, sequence.notices, keptOf(sequence.tokens, kept[which], request_), text.masked,
                     cut);
    if (const std::optional<uint32_t> mask = findCutMask(input, which, kept))
      writer.add(NoticeCode::kMaskLost, sink_.spansOf({*mask, *mask + 1})[0]);
    if (isCut) writer.add(NoticeCode::kTruncated, cut, wholeLength, request_.maxLength.value_or(0));
    if (seen[which] < kept[which]) writer.add(NoticeCode::kTooLong, beyond(seen[which]), length, limit);
  }
}

// Cuts the sequences, and gives the special tokens their empty spans, and all tokens their types.
void RowEncoder::finish(uint32_t start, Lengths kept, Row& row) {
  uint32_t at = start;
  uint32_t edge = 0;
  Id repeated = kNoId;
  for (const PairPart& part : parts_) {
    uint32_t count = 1;
    if (part.source != PairPart::kSpecialToken) {
      const size_t which = sequenceAt(part);
      const uint32_t end = at + sequences_[which].tokens.size();
      count = kept[which];
      sink_.erase(cutOf({at, end}, count, request_));
      if (which == 1) row.second = {at - start, at - start + count};
      if (sink_.keepsOffsets) edge = count > 0 ? sink_.spansOf({at, at + count}).back().end : 0;
      repeated = count > 0 && tokenizer_.framing.closesOnce ? sink_.ids[at + count - 1] : kNoId;
    } else if (std::exchange(repeated, kNoId) == part.id) {
      sink_.erase({at, at + 1});
      count = 0;
    } else if (sink_.keepsOffsets) {
      sink_.spansOf({at, at + 1})[0] = {edge, edge};
    }
    if (request_.givesTypes) {
      std::fill_n(batch_.types.room(count), count, part.type);
      batch_.types.advance(count);
    }
    at += count;
  }
}

}  // namespace scitok
