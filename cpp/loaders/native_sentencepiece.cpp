#include "loaders/native_sentencepiece.h"

#include <cmath>

#include "core/utf8.h"
#include "loaders/components.h"
#include "loaders/piece_merges.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

void refuseIf(bool has, const char* feature) {
  if (has)
    fail(ErrorCode::kUnsupported, {"this class is not supported over a SentencePiece model with ", feature});
}

void setNativeModel(const SentencePieceModel& model, bool legacy, Spec& spec) {
  using enum SentencePieceModel::PieceType;
  const TokenMap& tokens = spec.vocabulary.base();
  const bool isBpe = model.algorithm == SentencePieceModel::Algorithm::kBpe;
  refuseIf(!isBpe && model.algorithm != SentencePieceModel::Algorithm::kUnigram,
           "words or characters for pieces");
  // Without `legacy` the reference tokenizes "<unk>" before a word, and counts on a cut between the two.
  refuseIf(
      !legacy && (!isBpe || !model.byteFallback || !model.characterMap.empty() || model.removesExtraSpaces),
      "anything but plain BPE, unless legacy is true");

  std::vector<double> scores;
  for (const auto& [text, score, type] : model.pieces) {
    // SentencePiece neither merges nor normalizes a user-defined piece, and scores it above all others.
    constexpr double kUserDefinedScore = -0.1;
    refuseIf(type == kUnused || (type == kUserDefined && (isBpe || utf8::findNonAscii(text) < text.size())),
             "user-defined or unused pieces");
    scores.push_back(type == kNormal ? score : NAN);
    if (type == kUserDefined) scores.back() = kUserDefinedScore;
    if (type != kNormal || !isBpe) continue;
    refuseIf(!legacy && text.find(concat({">", kMetaspace})) != std::string_view::npos,
             "pieces that span words");
    for (size_t at = 0; at < text.size(); at += utf8::sizeAt(text, at))
      refuseIf(tokens.find(text.substr(at, utf8::sizeAt(text, at))) == kNoId,
               "pieces whose characters are not pieces");
  }
  if (isBpe) {
    spec.pipeline.setModel(spec::Bpe{
        .merges = nativeMerges(model, tokens), .fusesUnknown = true, .byteFallback = model.byteFallback});
  } else {
    spec.pipeline.setModel(spec::Unigram{std::move(scores), model.byteFallback, true});
  }
}

}  // namespace

Id readNativeSentencePiece(const Files& files, std::string_view file, bool legacy, Spec& spec) {
  return inFile(spec.file = file, [&] {
    const SentencePieceModel model = parseSentencePiece(files.bytes(file));
    refuseIf(!model.escapesSpaces || model.spaceIsSuffix, "its own way to mark words");
    fillVocabulary(model, spec.vocabulary);
    setNativeModel(model, legacy, spec);

    spec::Stages& normalizers = spec.pipeline.normalizers;
    if (!model.characterMap.empty())
      normalizers.add(spec::Precompiled{std::string(model.characterMap), true});
    if (model.removesExtraSpaces) {
      normalizers.add(spec::Strip{true, false, spec::CharacterClass::kBlank});
      normalizers.add(spec::Replace{spec::regex(" {2,}"), " "});
    }
    addWordMarks(normalizers, legacy && model.addsDummyPrefix);
    if (model.removesExtraSpaces) normalizers.add(spec::Strip{false, true, spec::CharacterClass::kMetaspace});
    return static_cast<Id>(model.unknownId);
  });
}

}  // namespace scitok
