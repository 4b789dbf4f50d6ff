#include "pipeline/chunks.h"

#include "core/error.h"
#include "core/features.h"
#include "core/utf8.h"
#include "pipeline/misfits.h"

namespace scitok {
namespace {

// Takes back the tokens and notices from these indices on.
void rewind(TokenSink& sink, uint32_t token, uint32_t notice) {
  eraseTokens(sink, spanOf(token, sink.ids.size()));
  sink.notices.resize(notice);
}

// How many bytes come before a position in the units of the input's form.
size_t bytesBefore(const Input& input, uint32_t position) {
  if (input.form == InputForm::kBytes) return position;
  size_t at = 0;
  for (uint32_t units = 0; units < position; at += utf8::sizeAt(input.bytes, at))
    units += utf8::sizeAt(input.bytes, at) == 4 ? 2 : 1;
  return at;
}

// What `encodeAhead` gives: this, then the spans, the lossy runs, the notices and the ids.
struct AheadHeader {
  uint32_t textSize;
  uint32_t tokenCount;
  uint32_t lossyCount;
  uint32_t noticeCount;
};

template <typename T>
void write(std::span<T> items, std::string& out) {
  out.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

template <typename T>
std::span<const T> read(size_t count, std::string_view& bytes) {
  const std::span<const T> items = valuesIn<T>(bytes).first(count);
  bytes.remove_prefix(items.size_bytes());
  return items;
}

}  // namespace

void eraseTokens(TokenSink& sink, Span tokens) {
  const auto moved = [&](uint32_t index) {
    return index - (std::clamp(index, tokens.start, tokens.end) - tokens.start);
  };
  size_t count = 0;
  for (const Span run : sink.lossy) {
    if (const Span left{moved(run.start), moved(run.end)}; !left.empty()) sink.lossy[count++] = left;
  }
  sink.lossy.resize(count);
  sink.erase(tokens);
}

ChunkEncoder::ChunkEncoder(const Tokenizer& tokenizer, const Request& request, InputForm form,
                           uint32_t chunkSize)
    : tokenizer_(tokenizer),
      request_(request),
      form_(form),
      chunking_(tokenizer.chunking.value_or(Chunking{})),
      chunkSize_(tokenizer.chunking ? chunkSize : SIZE_MAX),
      wanted_(std::max(chunkSize_, kKmerSampleSize)) {}

void ChunkEncoder::append(std::string_view bytes, std::string_view ahead) {
  if (start_ > 0) text_.erase(0, std::exchange(start_, 0));
  sizeBeforeAhead_ = text_.size();
  text_.append(bytes);
  if (kHasAllStages && tokenizer_.chunking && form_ == InputForm::kBytes) ahead_ = ahead;
}

std::optional<Chunk> ChunkEncoder::next(bool hasAllText, TokenSink& sink) {
  // Only BPE is slow enough to be tokenized ahead.
  if (kHasAllStages && !ahead_.empty() && position_ > 0) {
    if (std::optional<Chunk> chunk = takeAhead(sink)) return chunk;
    // It may fit after the text that was waiting.
    if (const size_t size = std::exchange(sizeBeforeAhead_, 0); size > start_) {
      if (std::optional<Chunk> chunk = encode(size - start_, false, sink)) return chunk;
    }
  }
  if (position_ > 0) ahead_.clear();
  for (; wanted_ < rest().size(); wanted_ *= 2) {
    if (std::optional<Chunk> chunk = encode(wanted_, false, sink)) return chunk;
  }
  return hasAllText ? encode(rest().size(), true, sink) : std::nullopt;
}

// A string's bytes are trusted to be valid, so it must not end inside a character.
Input ChunkEncoder::inputOf(size_t size) const {
  if (form_ != InputForm::kBytes && size < rest().size()) size = utf8::startOf(rest(), size);
  return {rest().substr(0, size), form_};
}

std::optional<Chunk> ChunkEncoder::encode(size_t size, bool isLast, TokenSink& sink) {
  const uint32_t firstToken = sink.ids.size();
  const uint32_t firstNotice = sink.notices.size();
  // An error near the end may come from the cut, as a broken codon does. The text before it is tried once.
  for (bool isRetry = false;; isRetry = true) {
    const Input input = inputOf(size);
    try {
      return settle(input, runStages(tokenizer_, request_, input, sink), isLast, sink);
    } catch (Error& error) {
      if (!error.offset) throw;
      const size_t at = bytesBefore(input, *error.offset);
      const auto lettersAfter =
          static_cast<size_t>(std::ranges::count_if(input.bytes.substr(at), isAsciiLetter));
      if (isLast || lettersAfter > chunking_.lookahead) {
        *error.offset += position_;
        throw;
      }
      rewind(sink, firstToken, firstNotice);
      if (isRetry) return std::nullopt;
      size = at;
    }
  }
}

std::optional<Chunk> ChunkEncoder::takeAhead(TokenSink& sink) {
  std::string_view bytes = ahead_;
  const AheadHeader header = read<AheadHeader>(1, bytes)[0];
  if (header.textSize < rest().size() + chunking_.lettersBefore) return std::nullopt;
  const uint32_t cut = header.textSize - rest().size();
  const std::span<const Span> spans = read<Span>(header.tokenCount, bytes);
  const auto first = std::ranges::lower_bound(spans, cut, {}, &Span::start);
  if (first == spans.end() || first->start != cut) return std::nullopt;

  const uint32_t skipped = first - spans.begin();
  Sequence sequence{spanOf(sink.ids.size(), sink.ids.size() + spans.size() - skipped),
                    spanOf(sink.notices.size(), 0), header.textSize - cut};
  const auto moved = [](Span span, uint32_t from, uint32_t to) {
    return Span{std::max(span.start, from) - from + to, span.end - from + to};
  };
  Span* out = sink.spans.room(sequence.tokens.size());
  for (const Span span : spans.subspan(skipped)) *out++ = {span.start - cut, span.end - cut};
  sink.spans.advance(sequence.tokens.size());
  for (const Span run : read<Span>(header.lossyCount, bytes)) {
    if (run.end > skipped) sink.lossy.push(moved(run, skipped, sequence.tokens.start));
  }
  for (const Notice& notice : read<Notice>(header.noticeCount, bytes)) {
    if (notice.span.end > cut) sink.notices.push({moved(notice.span, cut, 0), notice.code, notice.cause});
  }
  sink.ids.append(read<Id>(header.tokenCount, bytes).subspan(skipped));
  ahead_.clear();
  return settle(inputOf(rest().size()), sequence, false, sink);
}

// Keeps the tokens before the last cut, or all of the last chunk's, and moves on to there.
std::optional<Chunk> ChunkEncoder::settle(const Input& input, Sequence sequence, bool isLast,
                                          TokenSink& sink) {
  Span& tokens = sequence.tokens;
  if (!isLast) {
    const std::optional<uint32_t> count = findCut(input.bytes, sink.spansOf(tokens));
    if (!count) {
      rewind(sink, tokens.start, sequence.notices.start);
      return std::nullopt;
    }
    sequence.size = sink.spansOf(tokens)[*count].start;
    tokens.end = tokens.start + *count;
    const auto unsettled =
        std::ranges::remove_if(sink.notices.from(sequence.notices.start),
                               [&](Notice notice) { return notice.span.start >= sequence.size; });
    rewind(sink, tokens.end, sink.notices.size() - unsettled.size());
  }
  sequence.notices.end = sink.notices.size();

  // What stages put at the start of an input does not belong at a cut.
  if (position_ > 0 && !tokens.empty() && sink.spansOf(tokens)[0].empty()) {
    eraseTokens(sink, {tokens.start, tokens.start + 1});
    --tokens.end;
  }
  start_ += sequence.size;
  convertPositions(input, position_, sequence, sink);
  if (sequence.size > UINT32_MAX - position_)
    fail(ErrorCode::kLimit, {"the input's length is over the limit of ", UINT32_MAX});
  position_ += sequence.size;
  wanted_ = chunkSize_;
  return Chunk{input, sequence, isLast};
}

// The index of the token that starts at the last cut, which is never the first.
std::optional<uint32_t> ChunkEncoder::findCut(std::string_view text, std::span<const Span> spans) const {
  uint32_t seen = 0;
  for (size_t i = spans.size(); i-- > 1;) {
    const uint32_t at = spans[i].start;
    if (spans[i].empty() || at == spans[i - 1].start || !isAsciiLetter(text[at])) continue;
    if (seen++ >= chunking_.lookahead && at >= chunking_.lettersBefore &&
        std::ranges::all_of(slice(text, at - chunking_.lettersBefore, at), isAsciiLetter))
      return i;
  }
  return std::nullopt;
}

std::string encodeAhead(const Tokenizer& tokenizer, const Request& request, std::string_view bytes) {
  if (!kHasAllStages) return {};
  TokenSink sink;
  startRow(request, true, sink);
  try {
    runStages(tokenizer, request, {bytes}, sink);
  } catch (const Error&) {
    return {};
  }
  const AheadHeader header{static_cast<uint32_t>(bytes.size()), static_cast<uint32_t>(sink.ids.size()),
                           static_cast<uint32_t>(sink.lossy.size()),
                           static_cast<uint32_t>(sink.notices.size())};
  std::string out;
  out.reserve(sizeof header + (header.tokenCount * (sizeof(Span) + sizeof(Id))));
  write(std::span(&header, 1), out);
  write(sink.spans.from(0), out);
  write(sink.lossy.from(0), out);
  write(sink.notices.from(0), out);
  write(sink.ids.from(0), out);
  return out;
}

}  // namespace scitok
