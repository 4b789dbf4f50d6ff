#include <emscripten/bind.h>

#include "bindings/boundary.h"
#include "pipeline/decode.h"
#include "pipeline/misfits.h"
#include "pipeline/stream.h"

namespace scitok::bindings {
namespace {

// The switches of a `Request`.
enum Flag : uint16_t {
  kAddsOpening = 1 << 0,
  kAddsClosing = 1 << 1,
  kCleans = 1 << 2,
  kGivesOffsets = 1 << 3,
  kGivesNotices = 1 << 4,
  kGivesTypes = 1 << 5,
  kTruncatesLeft = 1 << 6,
  kPadsLeft = 1 << 7,
  // These two are a `Padding`: both together pad to whichever is longer.
  kPadsToLongest = 1 << 8,
  kPadsToMaxLength = 1 << 9,
  // These two are a `Truncation`: both together cut the second sequence alone.
  kTruncatesLongest = 1 << 10,
  kTruncatesFirst = 1 << 11,
};

// Where the results of the last call are. JavaScript reads this from memory, which spares it more calls.
struct Results {
  const Id* ids;
  uint32_t idCount;
  const Span* spans;
  const Id* types;
  const Row* rows;
  uint32_t rowCount;
  const WindowPlace* places;
  const RowNotice* notices;
  uint32_t noticeCount;
  uint32_t position;  // of a stream
  const uint8_t* narrowIds;
  uint32_t narrowIdCount;
};

Batch batch;
Results results;
// Holds what the last call returned a view of.
std::string reply;

template <typename T>
std::span<const T> inputAt(uint32_t offset, uint32_t count) {
  return {reinterpret_cast<const T*>(inputBytes().data() + offset), count};
}

std::optional<uint32_t> unlessNegative(int32_t number) {
  return number >= 0 ? std::optional<uint32_t>(number) : std::nullopt;
}

Request requestOf(uint32_t flags, int32_t maxLength, int32_t stride) {
  const auto has = [&](Flag flag) { return (flags & flag) != 0; };
  return {.addsOpening = has(kAddsOpening),
          .addsClosing = has(kAddsClosing),
          .cleans = has(kCleans),
          .givesOffsets = has(kGivesOffsets),
          .givesNotices = has(kGivesNotices),
          .givesTypes = has(kGivesTypes),
          .truncation = static_cast<Truncation>((flags / kTruncatesLongest) % 4),
          .truncatesLeft = has(kTruncatesLeft),
          .padding = static_cast<Padding>((flags / kPadsToLongest) % 4),
          .padsLeft = has(kPadsLeft),
          .maxLength = unlessNegative(maxLength),
          .stride = unlessNegative(stride)};
}

void publish(std::span<const RowNotice> notices, uint32_t position = 0) {
  results = {batch.sink.ids.data(),   batch.sink.ids.size(),
             batch.sink.spans.data(), batch.types.data(),
             batch.rows.data(),       batch.rows.size(),
             batch.places.data(),     notices.data(),
             notices.size(),          position,
             batch.narrowIds.data(),  batch.narrowIds.size()};
}

// The input buffer holds a table of `count` entries, then `masked` positions, then the entries' bytes.
bool encode(const Tokenizer& tokenizer, uint32_t count, uint32_t masked, uint32_t flags, int32_t maxLength,
            int32_t stride, Id padId) {
  Request request = requestOf(flags, maxLength, stride);
  request.padId = padId;
  request.masked = inputAt<uint32_t>(count * sizeof(InputEntry), masked);
  return guarded([&] {
    batch.encode(tokenizer, textOf(inputBytes()), inputAt<InputEntry>(0, count), request);
    publish(batch.notices.from(0));
  });
}

// The input buffer holds the `masked` positions. Null stands for failure.
std::unique_ptr<Stream> openStream(const Tokenizer& tokenizer, uint32_t masked, uint32_t flags,
                                   int32_t maxLength, int32_t stride, uint32_t form, uint32_t chunkSize) {
  Request request = requestOf(flags, maxLength, stride);
  request.masked = inputAt<uint32_t>(0, masked);
  std::unique_ptr<Stream> stream;
  guarded([&] {
    stream = std::make_unique<Stream>(tokenizer, request, static_cast<InputForm>(form), chunkSize);
  });
  return stream;
}

// The input buffer holds the text, then what `encodeAhead` made of it.
bool append(Stream& stream, uint32_t size, uint32_t aheadSize) {
  const std::string_view bytes = textOf(inputBytes());
  return guarded([&] { stream.append(slice(bytes, 0, size), slice(bytes, size, size + aheadSize)); });
}

// The results are empty if there are none yet.
bool drain(Stream& stream, bool hasAllText) {
  return guarded([&] {
    stream.drain(hasAllText, batch);
    publish(stream.notices(), stream.position());
  });
}

// The input buffer holds the text.
val encodeTextAhead(const Tokenizer& tokenizer, uint32_t size, uint32_t flags) {
  return guardedValue([&] {
    const std::string_view text = slice(textOf(inputBytes()), 0, size);
    return viewOf(reply = encodeAhead(tokenizer, requestOf(flags, -1, -1), text));
  });
}

// The input buffer holds the text.
bool isSuspect(const Tokenizer& tokenizer, uint32_t size, uint32_t flags) {
  bool suspect = true;
  guarded([&] {
    const Input input{slice(textOf(inputBytes()), 0, size), InputForm::kBytes};
    suspect = mayBeMiswritten(tokenizer, requestOf(flags, -1, -1), input, size, true);
  });
  return suspect;
}

uint32_t resultsAddress() { return addressOf(&results); }

void recycleResults() {
  batch.recycle();
  std::string().swap(reply);
}

// The input buffer holds the ids.
val decodeIds(const Tokenizer& tokenizer, uint32_t count, bool keepsSpecialTokens) {
  return guardedValue(
      [&] { return viewOf(reply = decode(tokenizer, inputAt<Id>(0, count), keepsSpecialTokens)); });
}

// Null stands for failure.
std::unique_ptr<DecodeStream> openDecodeStream(const Tokenizer& tokenizer, bool keepsSpecialTokens) {
  std::unique_ptr<DecodeStream> stream;
  guarded([&] { stream = std::make_unique<DecodeStream>(tokenizer, keepsSpecialTokens); });
  return stream;
}

// The input buffer holds the ids.
val decodeNext(DecodeStream& stream, uint32_t count, bool isLast) {
  return guardedValue([&] { return viewOf(reply = stream.next(inputAt<Id>(0, count), isLast)); });
}

// The input buffer holds the token.
Id findToken(const Tokenizer& tokenizer, uint32_t size) {
  return tokenizer.vocabulary->find({inputBytes().data(), size});
}

// For each id where its text ends, as a 32-bit number that is negated, less one, if it has no token. The
// texts follow.
val listTokens(const Tokenizer& tokenizer) {
  return guardedValue([&] {
    const Vocabulary& vocabulary = *tokenizer.vocabulary;
    reply.assign(vocabulary.idLimit() * sizeof(int32_t), '\0');
    for (Id id = 0; static_cast<size_t>(id) < vocabulary.idLimit(); ++id) {
      if (vocabulary.has(id)) reply += vocabulary.textOf(id);
      const auto size = static_cast<int32_t>(reply.size());
      const int32_t end = vocabulary.has(id) ? size : ~size;
      std::memcpy(&reply[id * sizeof end], &end, sizeof end);
    }
    return viewOf(reply);
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(tokenizer) {
  emscripten::class_<Tokenizer>("Tokenizer")
      .function("encode", &encode)
      .function("openStream", &openStream)
      .function("encodeAhead", &encodeTextAhead)
      .function("mayBeMiswritten", &isSuspect)
      .function("decode", &decodeIds)
      .function("openDecodeStream", &openDecodeStream)
      .function("findToken", &findToken)
      .function("listTokens", &listTokens);
  emscripten::class_<Stream>("Stream").function("append", &append).function("drain", &drain);
  emscripten::class_<DecodeStream>("DecodeStream").function("next", &decodeNext);
  emscripten::function("resultsAddress", &resultsAddress);
  emscripten::function("recycleResults", &recycleResults);
}

}  // namespace scitok::bindings
