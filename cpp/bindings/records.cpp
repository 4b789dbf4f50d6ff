// js/src/engine/sequence-reader.ts is the other side.
#include <emscripten/bind.h>

#include "bindings/views.h"
#include "records/record_reader.h"

namespace scitok::bindings {
namespace {

// A reader, with the chunk that JavaScript writes for it and its last failure.
class Parser {
 public:
  // `format` indexes SEQUENCE_FORMATS. `alignmentColumns` is -1 for a file that is no alignment.
  bool start(uint32_t format, bool keepsCase, bool listsTitles, bool verbatim, int32_t alignmentColumns) {
    constexpr std::array kMakers{makeFastaReader, makeFastqReader, makeGenBankReader};
    ReadingOptions options{.keepsCase = keepsCase, .listsTitles = listsTitles, .verbatim = verbatim};
    if (alignmentColumns >= 0) options.alignmentColumns = alignmentColumns;
    return attempt([&] { reader_ = kMakers[format](options); });
  }

  bool resizeChunk(uint32_t size) {
    return attempt([&] { chunk_.resize(size); });
  }
  [[nodiscard]] val chunk() const { return viewOf(textOf(chunk_)); }
  bool feed() {
    return attempt([&] { reader_->feed(textOf(chunk_)); });
  }
  bool finish() {
    return attempt([&] { reader_->finish(); });
  }
  bool splitRecord(uint32_t letters) {
    return attempt([&] { reader_->splitRecord(letters); });
  }
  bool dropFinished() {
    return attempt([&] { reader_->dropFinished(); });
  }

  [[nodiscard]] val ids() const { return viewOf(reader_->ids()); }
  [[nodiscard]] val idEnds() const { return viewOf(reader_->idEnds()); }
  [[nodiscard]] val sequences() const { return viewOf(reader_->sequences()); }
  [[nodiscard]] val ends() const { return viewOf(reader_->ends()); }
  [[nodiscard]] val lines() const { return viewOf(reader_->lines()); }
  [[nodiscard]] val omissions() const { return viewOf(reader_->omissions()); }

  // Empty if memory has run out.
  [[nodiscard]] val failure() const { return viewOf(failure_); }
  [[nodiscard]] bool isOverLimit() const { return isOverLimit_; }

 private:
  // No exception may leave the module: it would skip the restoring of the stack pointer.
  template <typename Call>
  bool attempt(Call call) noexcept {
    try {
      call();
      return true;
    } catch (Error& error) {
      failure_ = std::move(error.message);
      isOverLimit_ = error.code == ErrorCode::kLimit;
    } catch (...) {
      failure_.clear();
    }
    return false;
  }

  std::unique_ptr<RecordReader> reader_;
  Buffer<char> chunk_;
  std::string failure_;
  bool isOverLimit_ = false;
};

Parser* newParser() { return new (std::nothrow) Parser; }

}  // namespace

EMSCRIPTEN_BINDINGS(records) {
  emscripten::class_<Parser>("Parser")
      .function("start", &Parser::start)
      .function("resizeChunk", &Parser::resizeChunk)
      .function("chunk", &Parser::chunk)
      .function("feed", &Parser::feed)
      .function("finish", &Parser::finish)
      .function("splitRecord", &Parser::splitRecord)
      .function("dropFinished", &Parser::dropFinished)
      .function("ids", &Parser::ids)
      .function("idEnds", &Parser::idEnds)
      .function("sequences", &Parser::sequences)
      .function("ends", &Parser::ends)
      .function("lines", &Parser::lines)
      .function("omissions", &Parser::omissions)
      .function("failure", &Parser::failure)
      .function("isOverLimit", &Parser::isOverLimit);
  emscripten::function("newParser", &newParser, emscripten::allow_raw_pointers());
}

}  // namespace scitok::bindings
