#include "formats/sentencepiece.h"

#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/short_key.h"
#include "core/utf8.h"

namespace scitok {
namespace {

[[noreturn]] void reject(const char* cause) {
  fail(ErrorCode::kInvalidModel, {"the file is cut, or is not a SentencePiece model: ", cause});
}

// The fields of one protobuf message, in turn.
class Fields {
 public:
  explicit Fields(std::string_view message) : rest_(message) {}

  bool next() {
    if (rest_.empty()) return false;
    const uint64_t key = varint();
    number = key >> 3;
    integer = 0;
    bytes = {};
    switch (key & 7) {
      case 0:
        integer = varint();
        break;
      case 1:
        take(8);
        break;
      case 2:
        take(varint());
        break;
      case 5:
        take(4);
        break;
      default:
        reject("a field has an unknown wire type");
    }
    return true;
  }

  uint64_t number = 0;
  uint64_t integer = 0;
  std::string_view bytes;

 private:
  uint64_t varint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const uint8_t byte = rest_.front();
      rest_.remove_prefix(1);
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    reject("a number has no end");
  }

  void take(uint64_t size) {
    if (size > rest_.size()) reject("a field runs past the end");
    bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
};

template <typename Enum>
Enum enumOf(uint64_t value, Enum last) {
  if (value < 1 || value > static_cast<uint64_t>(last)) reject("a type is out of range");
  return static_cast<Enum>(value);
}

SentencePieceModel::Entry readPiece(std::string_view message) {
  SentencePieceModel::Entry piece;
  for (Fields field(message); field.next();) {
    if (field.number == 1) piece.text = field.bytes;
    if (field.number == 2 && field.bytes.size() == sizeof(float))
      piece.score = loadBytes<float>(field.bytes, 0);
    if (field.number == 3) piece.type = enumOf(field.integer, SentencePieceModel::PieceType::kByte);
  }
  if (piece.text.empty() || !utf8::isValid(piece.text)) reject("a piece is empty or not UTF-8");
  if (std::isnan(piece.score)) reject("a score is not a number");
  return piece;
}

void readTrainer(std::string_view message, SentencePieceModel& model) {
  for (Fields field(message); field.next();) {
    if (field.number == 3) model.algorithm = enumOf(field.integer, SentencePieceModel::Algorithm::kChar);
    if (field.number == 24) model.spaceIsSuffix = field.integer != 0;
    if (field.number == 35) model.byteFallback = field.integer != 0;
    if (field.number == 40) model.unknownId = field.integer;
  }
}

void readNormalizer(std::string_view message, SentencePieceModel& model) {
  for (Fields field(message); field.next();) {
    if (field.number == 2) model.characterMap = field.bytes;
    if (field.number == 3) model.addsDummyPrefix = field.integer != 0;
    if (field.number == 4) model.removesExtraSpaces = field.integer != 0;
    if (field.number == 5) model.escapesSpaces = field.integer != 0;
  }
}

}  // namespace

SentencePieceModel parseSentencePiece(std::string_view bytes) {
  SentencePieceModel model;
  bool complete = false;
  for (Fields field(bytes); field.next();) {
    if (field.number == 1) model.pieces.push_back(readPiece(field.bytes));
    if (field.number == 2) readTrainer(field.bytes, model);
    if (field.number == 3) readNormalizer(field.bytes, model);
    complete |= field.number == 3;
    if (model.pieces.size() > limits::kVocabulary) {
      fail(ErrorCode::kLimit, {"the vocabulary is over the limit of ", limits::kVocabulary, " tokens"});
    }
  }
  // A file cut between two fields is still valid protobuf, but the normalizer is written last.
  if (!complete) reject("it has no normalizer");
  if (model.unknownId >= model.pieces.size()) reject("it has no unknown piece");
  return model;
}

}  // namespace scitok
