// FASTA, FASTQ and GenBank: however a file is cut into chunks, the records and the error are the same.
#include "records/record_reader.h"
#include "support/harness.h"

using namespace scitok;
using namespace scitok::testing;

namespace {

std::string transcribe(RecordReader& reader, std::string_view file, size_t chunkSize) {
  std::string ids;
  std::string sequences;
  const auto take = [&] {
    ids += reader.ids();
    size_t start = 0;
    for (const uint32_t end : reader.ends())
      sequences.append(slice(reader.sequences(), std::exchange(start, end), end)).push_back('\n');
    reader.dropFinished();
  };
  std::string failure;
  try {
    for (size_t at = 0; at < file.size(); at += chunkSize) {
      reader.feed(file.substr(at, chunkSize));
      take();
    }
    reader.finish();
  } catch (const Error& error) {
    failure = error.message;
  }
  take();
  return ids + sequences + failure;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view file = bytesOf(data, size);
  for (const auto make : {makeFastaReader, makeFastqReader, makeGenBankReader}) {
    ReadingOptions options{.keepsCase = size % 2 == 0, .verbatim = size % 7 == 0};
    if (size % 5 == 0) options.alignmentColumns = size % 3;
    require(transcribe(*make(options), file, size + 1) == transcribe(*make(options), file, 1 + (size % 23)),
            "chunks do not matter");
  }
  return 0;
}
