#include <emscripten/bind.h>

#include "bindings/boundary.h"
#include "pipeline/batch.h"

namespace scitok::bindings {
namespace {

// In the order of `Flag` in js/src/engine/protocol.ts. The padding mode lies above them.
enum Flag : uint8_t {
  kOpens,
  kCloses,
  kTracks,
  kCleans,
  kTruncates,
  kTruncatesLeft,
  kPadsLeft,
  kUnbounded,
  kFlagCount
};

// Where the results of the last call are. JavaScript reads this from memory, which spares it more calls.
struct Results {
  const Id* ids;
  const Span* spans;
  const Row* rows;
  const RowNotice* notices;
  uint32_t noticeCount;
};

Batch batch;
Results results;
// Holds what the last call returned a view of.
std::string reply;

template <typename T>
std::span<const T> inputAt(uint32_t offset, uint32_t count) {
  return {reinterpret_cast<const T*>(inputBytes().data() + offset), count};
}

// The input buffer holds a table of `count` inputs, then `masked` positions, then the inputs' bytes.
bool encode(const Tokenizer& tokenizer, uint32_t count, uint32_t masked, uint32_t flags, int32_t maxLength,
            Id padId) {
  const auto has = [&](Flag flag) { return ((flags >> flag) & 1) != 0; };
  const Request request{.opens = has(kOpens),
                        .closes = has(kCloses),
                        .tracks = has(kTracks),
                        .cleans = has(kCleans),
                        .truncates = has(kTruncates),
                        .truncatesLeft = has(kTruncatesLeft),
                        .padsLeft = has(kPadsLeft),
                        .unbounded = has(kUnbounded),
                        .padding = static_cast<Padding>(flags >> kFlagCount),
                        .padId = padId,
                        .maxLength = maxLength >= 0 ? std::optional<uint32_t>(maxLength) : std::nullopt,
                        .masked = inputAt<uint32_t>(count * sizeof(Input), masked)};
  return guarded([&] {
    batch.encode(tokenizer, textOf(inputBytes()), inputAt<Input>(0, count), request);
    results = {batch.sink.ids.data(), batch.sink.spans.data(), batch.rows.data(), batch.notices.data(),
               batch.notices.size()};
  });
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

// The `Facts` of js/src/engine/protocol.ts.
val describe(const Tokenizer& tokenizer) {
  return guardedValue([&] {
    const Framing& framing = tokenizer.framing;
    val facts = val::object();
    const auto copy = [&](const char* key, const val& view) { facts.set(key, view.call<val>("slice")); };
    copy("kind", viewOf(kKindNames[static_cast<size_t>(tokenizer.kind)]));
    copy("specialIds", viewOf<Id>(tokenizer.specialIds));
    copy("opening", viewOf<Id>(framing.opening));
    copy("closing", viewOf<Id>(framing.closing));
    copy("types", viewOf<Id>(framing.types));
    if (tokenizer.bins) copy("binEdges", viewOf<double>(tokenizer.bins->edges()));
    if (tokenizer.maxLength) facts.set("maxLength", *tokenizer.maxLength);
    facts.set("vocabSize", static_cast<uint32_t>(tokenizer.vocabulary->size()));
    facts.set("idLimit", static_cast<uint32_t>(tokenizer.vocabulary->idLimit()));
    facts.set("clsPerSegment", framing.clsPerSegment);
    facts.set("endsAreOptional", framing.endsAreOptional);
    facts.set("opensByDefault", framing.opensByDefault);
    facts.set("closesByDefault", framing.closesByDefault);
    facts.set("padsLeft", tokenizer.padsLeft);
    facts.set("truncatesLeft", tokenizer.truncatesLeft);
    facts.set("takesTokenTypes", tokenizer.takesTokenTypes);
    facts.set("needsSpaces", tokenizer.needsSpaces);
    return facts;
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(tokenizer) {
  emscripten::class_<Tokenizer>("Tokenizer")
      .function("encode", &encode)
      .function("decode", &decodeIds)
      .function("findToken", &findToken)
      .function("listTokens", &listTokens)
      .function("describe", &describe);
  emscripten::function("resultsAddress", &resultsAddress);
  emscripten::function("recycleResults", &recycleResults);
}

}  // namespace scitok::bindings
