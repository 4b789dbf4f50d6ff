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
std::string reply;

// Keeps the bytes that a call gives, until the next call.
template <typename Call>
const std::string_view* replyOf(Call call) {
  static std::string_view view;
  return guarded([&] { view = reply = call(); }) ? &view : nullptr;
}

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

}  // namespace

SCITOK_EXPORT void freeTokenizer(Tokenizer* tokenizer) { delete tokenizer; }

// The input buffer holds a table of `count` entries, then `masked` positions, then the entries' bytes.
SCITOK_EXPORT bool encodeRows(const Tokenizer& tokenizer, uint32_t count, uint32_t masked, uint32_t flags,
                              int32_t maxLength, int32_t stride, Id padId) {
  Request request = requestOf(flags, maxLength, stride);
  request.padId = padId;
  request.masked = inputAt<uint32_t>(count * sizeof(InputEntry), masked);
  return guarded([&] {
    batch.encode(tokenizer, textOf(inputBytes()), inputAt<InputEntry>(0, count), request);
    publish(batch.notices.from(0));
  });
}

// The input buffer holds the `masked` positions.
SCITOK_EXPORT Stream* openStream(const Tokenizer& tokenizer, uint32_t masked, uint32_t flags,
                                 int32_t maxLength, int32_t stride, InputForm form, uint32_t chunkSize) {
  Request request = requestOf(flags, maxLength, stride);
  request.masked = inputAt<uint32_t>(0, masked);
  return guardedValue([&] { return new Stream(tokenizer, request, form, chunkSize); });
}

// The input buffer holds the text, then what `encodeTextAhead` made of it.
SCITOK_EXPORT bool appendToStream(Stream& stream, uint32_t size, uint32_t aheadSize) {
  const std::string_view bytes = textOf(inputBytes());
  return guarded([&] { stream.append(slice(bytes, 0, size), slice(bytes, size, size + aheadSize)); });
}

// The results are empty if there are none yet.
SCITOK_EXPORT bool drainStream(Stream& stream, bool hasAllText) {
  return guarded([&] {
    stream.drain(hasAllText, batch);
    publish(stream.notices(), stream.position());
  });
}

SCITOK_EXPORT void freeStream(Stream* stream) { delete stream; }

// The input buffer holds the text.
SCITOK_EXPORT const std::string_view* encodeTextAhead(const Tokenizer& tokenizer, uint32_t size,
                                                      uint32_t flags) {
  return replyOf(
      [&] { return encodeAhead(tokenizer, requestOf(flags, -1, -1), slice(textOf(inputBytes()), 0, size)); });
}

// The input buffer holds the text.
SCITOK_EXPORT bool isSuspect(const Tokenizer& tokenizer, uint32_t size, uint32_t flags) {
  bool suspect = true;
  guarded([&] {
    const Input input{slice(textOf(inputBytes()), 0, size), InputForm::kBytes};
    suspect = mayBeMiswritten(tokenizer, requestOf(flags, -1, -1), input, size, true);
  });
  return suspect;
}

SCITOK_EXPORT const Results* resultsAddress() { return &results; }

SCITOK_EXPORT void recycleResults() {
  batch.recycle();
  std::string().swap(reply);
}

// The input buffer holds the ids.
SCITOK_EXPORT const std::string_view* decodeIds(const Tokenizer& tokenizer, uint32_t count,
                                                bool keepsSpecialTokens) {
  return replyOf([&] { return decode(tokenizer, inputAt<Id>(0, count), keepsSpecialTokens); });
}

SCITOK_EXPORT DecodeStream* openDecoder(const Tokenizer& tokenizer, bool keepsSpecialTokens) {
  return guardedValue([&] { return new DecodeStream(tokenizer, keepsSpecialTokens); });
}

// The input buffer holds the ids.
SCITOK_EXPORT const std::string_view* decodeNext(DecodeStream& stream, uint32_t count, bool isLast) {
  return replyOf([&] { return stream.next(inputAt<Id>(0, count), isLast); });
}

SCITOK_EXPORT void freeDecoder(DecodeStream* stream) { delete stream; }

// The input buffer holds the token.
SCITOK_EXPORT Id findToken(const Tokenizer& tokenizer, uint32_t size) {
  return tokenizer.vocabulary->find({inputBytes().data(), size});
}

// For each id where its text ends, as a 32-bit number that is negated, less one, if it has no token. The
// texts follow.
SCITOK_EXPORT const std::string_view* listTokens(const Tokenizer& tokenizer) {
  return replyOf([&] {
    const Vocabulary& vocabulary = *tokenizer.vocabulary;
    std::string list(vocabulary.idLimit() * sizeof(int32_t), '\0');
    for (Id id = 0; static_cast<size_t>(id) < vocabulary.idLimit(); ++id) {
      if (vocabulary.has(id)) list += vocabulary.textOf(id);
      const auto size = static_cast<int32_t>(list.size());
      const int32_t end = vocabulary.has(id) ? size : ~size;
      std::memcpy(&list[id * sizeof end], &end, sizeof end);
    }
    return list;
  });
}

}  // namespace scitok::bindings
