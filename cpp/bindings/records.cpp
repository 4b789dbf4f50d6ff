#include <emscripten/bind.h>

#include "bindings/boundary.h"
#include "records/record_reader.h"

namespace scitok::bindings {
namespace {

// `format` indexes SEQUENCE_FORMATS in js/src/engine/sequence-reader.ts. Null if memory has run out.
RecordReader* startReading(uint32_t format, bool keepsCase) {
  constexpr std::array kMakers{makeFastaReader, makeFastqReader, makeGenBankReader};
  RecordReader* reader = nullptr;
  guarded([&] { reader = kMakers[format](keepsCase).release(); });
  return reader;
}

// The input buffer holds the chunk.
bool feed(RecordReader& reader, uint32_t size) {
  return guarded([&] { reader.feed({inputBytes().data(), size}); });
}

bool finish(RecordReader& reader) {
  return guarded([&] { reader.finish(); });
}

bool splitRecord(RecordReader& reader, uint32_t letters) {
  return guarded([&] { reader.splitRecord(letters); });
}

bool dropFinished(RecordReader& reader) {
  return guarded([&] { reader.dropFinished(); });
}

val ids(const RecordReader& reader) { return viewOf(reader.ids()); }
val sequences(const RecordReader& reader) { return viewOf(reader.sequences()); }
val ends(const RecordReader& reader) { return viewOf(reader.ends()); }
val lowerCaseCounts(const RecordReader& reader) { return viewOf(reader.lowerCaseCounts()); }

}  // namespace

EMSCRIPTEN_BINDINGS(records) {
  emscripten::class_<RecordReader>("RecordReader")
      .function("listTitles", &RecordReader::listTitles)
      .function("feed", &feed)
      .function("finish", &finish)
      .function("splitRecord", &splitRecord)
      .function("dropFinished", &dropFinished)
      .function("ids", &ids)
      .function("sequences", &sequences)
      .function("ends", &ends)
      .function("lowerCaseCounts", &lowerCaseCounts);
  emscripten::function("startReading", &startReading, emscripten::allow_raw_pointers());
}

}  // namespace scitok::bindings
