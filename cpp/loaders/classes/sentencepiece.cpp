// The classes whose older layout is a SentencePiece model. AutoTokenizer converts that to a Hugging Face
// tokenizer, so these follow the conversion, not SentencePiece's own library.
#include "core/limits.h"
#include "loaders/loaders.h"
#include "loaders/piece_merges.h"
#include "loaders/tokenizer_json/tokenizer_json.h"
#include "models/bpe/bpe.h"
#include "models/models.h"
#include "normalizers/normalizers.h"
#include "patterns/patterns.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

using Algorithm = SentencePieceModel::Algorithm;
using PieceType = SentencePieceModel::PieceType;

// A config that sets add_prefix_space makes transformers convert the model anew.
bool converts(const Files& files, const Json& config, std::string_view modelFile) {
  return (config["add_prefix_space"] && files.has(modelFile)) || !files.has(kTokenizerFile);
}

PrependScheme schemeOf(const Json& config) {
  const Json prefixSpace = config["add_prefix_space"];
  if (!prefixSpace.booleanOr(!prefixSpace.isWritten())) return PrependScheme::kNever;
  return config["legacy"].booleanOr(true) ? PrependScheme::kAlways : PrependScheme::kFirst;
}

Blueprint convertPieces(const SentencePieceModel& model, bool byteFallback) {
  Blueprint blueprint;
  fillVocabulary(model, *blueprint.tokenizer.vocabulary);
  const TokenMap& tokens = blueprint.tokenizer.vocabulary->base();
  blueprint.startAdding(tokens.size());

  const auto unknown = static_cast<Id>(model.unknownId);
  std::vector<double> scores;
  for (const SentencePieceModel::Entry& piece : model.pieces) {
    scores.push_back(piece.score);
    if (piece.type == PieceType::kControl || piece.type == PieceType::kUserDefined) {
      blueprint.added.add({.content = std::string(piece.text), .special = piece.type == PieceType::kControl});
    }
  }
  if (model.algorithm == Algorithm::kUnigram) {
    blueprint.model = makeUnigram(tokens, std::move(scores), unknown, byteFallback);
  } else if (model.algorithm == Algorithm::kBpe) {
    blueprint.model = makeBpe(tokens, {.merges = convertedMerges(model, tokens),
                                       .dropsUnknown = false,
                                       .unknown = unknown,
                                       .fusesUnknown = true,
                                       .byteFallback = byteFallback});
  } else {
    fail(ErrorCode::kUnsupported,
         {"SentencePiece models of type ", model.algorithm == Algorithm::kWord ? "word" : "char",
          " are not supported"});
  }
  return blueprint;
}

Blueprint convertLlama(std::string_view bytes, const Json& config) {
  Blueprint blueprint = convertPieces(parseSentencePiece(bytes), true);
  const PrependScheme scheme = schemeOf(config);
  if (config["legacy"].booleanOr(true)) {
    if (scheme != PrependScheme::kNever) blueprint.normalizers.push_back(makePrepend(kMetaspace));
    blueprint.normalizers.push_back(makeReplace(makeLiteralPattern(" "), kMetaspace));
  } else {
    addMetaspace(blueprint, kMetaspace, scheme, false);
  }
  blueprint.decoding = llamaDecoding(scheme != PrependScheme::kNever);
  return blueprint;
}

Blueprint convertT5(std::string_view bytes, const Json& config, const std::vector<std::string>& sentinels) {
  SentencePieceModel model = parseSentencePiece(bytes);
  for (size_t i = sentinels.size(); i-- > 0;) model.pieces.push_back({sentinels[i]});
  Blueprint blueprint = convertPieces(model, false);
  if (!model.characterMap.empty()) blueprint.normalizers.push_back(makePrecompiled(model.characterMap));
  blueprint.normalizers.push_back(makeStrip(false, true));
  blueprint.normalizers.push_back(makeReplace(compileRegex(" {2,}"), kMetaspace));
  addMetaspace(blueprint, kMetaspace, schemeOf(config), true);
  blueprint.decoding.push_back(
      decodeMetaspace(std::string(kMetaspace), schemeOf(config) != PrependScheme::kNever));
  return blueprint;
}

}  // namespace

Tokenizer loadLlama(const Files& files, Options& /*options*/) {
  constexpr std::string_view kFile = "tokenizer.model";
  const TokenizerConfig settings(files, {.bos = "<s>", .eos = "</s>", .unk = "<unk>"});
  Blueprint blueprint = converts(files, settings.config, kFile)
                            ? inFile(kFile, [&] { return convertLlama(files.bytes(kFile), settings.config); })
                            : readTokenizerJson(files, {});
  if (!blueprint.padToken) blueprint.tokenizer.padsLeft = true;
  blueprint.apply(settings);
  blueprint.frameAsConfigured(settings.config, true);
  return std::move(blueprint).finish();
}

Tokenizer loadT5(const Files& files, Options& /*options*/) {
  constexpr std::string_view kFile = "spiece.model";
  TokenizerConfig settings(files, {.eos = "</s>", .unk = "<unk>", .pad = "<pad>"});
  std::vector<std::string> sentinels(settings.config["extra_ids"].integerOr(100, 0, UINT16_MAX));
  const bool listed = std::ranges::any_of(
      settings.additional, [](const AddedToken& token) { return token.content.starts_with("<extra_id_"); });
  for (size_t i = 0; i < sentinels.size(); ++i) {
    sentinels[i] = concat({"<extra_id_", i, ">"});
    if (!listed) settings.additional.push_back(specialToken(sentinels[i]));
  }

  const bool converted = converts(files, settings.config, kFile);
  Blueprint blueprint =
      converted ? inFile(kFile, [&] { return convertT5(files.bytes(kFile), settings.config, sentinels); })
                : readTokenizerJson(files, {});
  blueprint.apply(settings);
  if (converted) blueprint.frame({}, kEos);
  return std::move(blueprint).finish();
}

}  // namespace scitok
