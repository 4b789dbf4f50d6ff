#pragma once

#include <string_view>
#include <vector>

namespace scitok {

// The fields of sentencepiece_model.proto that tokenizing needs, with its defaults. The strings point into
// the file.
struct SentencePieceModel {
  enum class Algorithm : uint8_t { kUnigram = 1, kBpe, kWord, kChar };
  enum class PieceType : uint8_t { kNormal = 1, kUnknown, kControl, kUserDefined, kUnused, kByte };

  struct Entry {
    std::string_view text;
    float score = 0;
    PieceType type = PieceType::kNormal;
  };

  std::vector<Entry> pieces;
  Algorithm algorithm = Algorithm::kUnigram;
  bool byteFallback = false;
  bool spaceIsSuffix = false;
  uint64_t unknownId = 0;
  std::string_view characterMap;
  bool addsDummyPrefix = true;
  bool removesExtraSpaces = true;
  bool escapesSpaces = true;
};

SentencePieceModel parseSentencePiece(std::string_view bytes);

}  // namespace scitok
