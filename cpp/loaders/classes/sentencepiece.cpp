// The classes whose older layout is a SentencePiece model. AutoTokenizer converts that to a Hugging Face
// tokenizer, so these follow the conversion, unless the caller asks for the Python class.
#include "loaders/loaders.h"
#include "loaders/native_sentencepiece.h"
#include "loaders/piece_merges.h"
#include "loaders/tokenizer_json/tokenizer_json.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

using Algorithm = SentencePieceModel::Algorithm;
using PieceType = SentencePieceModel::PieceType;

// A config that sets add_prefix_space makes transformers 4 convert the model anew.
bool converts(const Files& files, const TokenizerConfig& config, std::string_view modelFile) {
  return (config.config["add_prefix_space"] && !config.isFromVersion5() && files.has(modelFile)) ||
         !files.has(kTokenizerFile);
}

PrependScheme schemeOf(const Json& config) {
  const Json prefixSpace = config["add_prefix_space"];
  if (!prefixSpace.booleanOr(!prefixSpace.isWritten())) return PrependScheme::kNever;
  return config["legacy"].booleanOr(true) ? PrependScheme::kAlways : PrependScheme::kFirst;
}

void convertPieces(const SentencePieceModel& model, bool byteFallback, Spec& spec) {
  fillVocabulary(model, spec.vocabulary);
  spec.pipeline.unknown = static_cast<Id>(model.unknownId);
  std::vector<double> scores;
  for (const SentencePieceModel::Entry& piece : model.pieces) {
    scores.push_back(piece.score);
    if (piece.type == PieceType::kControl || piece.type == PieceType::kUserDefined)
      addToken(spec, {.content = std::string(piece.text), .special = piece.type == PieceType::kControl});
  }
  if (model.algorithm == Algorithm::kUnigram) {
    spec.pipeline.setModel(spec::Unigram{std::move(scores), byteFallback});
  } else if (model.algorithm == Algorithm::kBpe) {
    spec.pipeline.setModel(spec::Bpe{.merges = convertedMerges(model, spec.vocabulary.base()),
                                     .fusesUnknown = true,
                                     .byteFallback = byteFallback});
  } else {
    fail(ErrorCode::kUnsupported,
         {"SentencePiece models of type ", model.algorithm == Algorithm::kWord ? "word" : "char",
          " are not supported"});
  }
}

void convertLlama(std::string_view bytes, const Json& config, Spec& spec) {
  convertPieces(parseSentencePiece(bytes), true, spec);
  const PrependScheme scheme = schemeOf(config);
  if (config["legacy"].booleanOr(true)) {
    addWordMarks(spec.pipeline.normalizers, scheme != PrependScheme::kNever);
  } else {
    addMetaspace(spec.pipeline.splitters, kMetaspace, scheme, false);
  }
  addLlamaDecoders(spec, scheme != PrependScheme::kNever);
}

// transformers 5 takes the framing from tokenizer.json, but marks words by the config, with other defaults.
void markWordsAsVersion5(const Json& config, Spec& spec) {
  const PrependScheme withPrefix =
      config["legacy"].booleanOr(false) ? PrependScheme::kAlways : PrependScheme::kFirst;
  spec.pipeline.normalizers = {};
  spec.pipeline.splitters = {};
  addMetaspace(spec.pipeline.splitters, kMetaspace,
               config["add_prefix_space"].booleanOr(true) ? withPrefix : PrependScheme::kNever, false);
}

void convertT5(std::string_view bytes, const Json& config, std::span<const std::string> sentinels,
               Spec& spec) {
  SentencePieceModel model = parseSentencePiece(bytes);
  for (size_t i = sentinels.size(); i-- > 0;) model.pieces.push_back({sentinels[i]});
  convertPieces(model, false, spec);
  spec::Stages& normalizers = spec.pipeline.normalizers;
  if (!model.characterMap.empty()) normalizers.add(spec::Precompiled{std::string(model.characterMap)});
  normalizers.add(spec::Strip{false, true});
  normalizers.add(spec::Replace{spec::regex(" {2,}"), std::string(kMetaspace)});
  addMetaspace(spec.pipeline.splitters, kMetaspace, schemeOf(config), true);
}

// The Python classes. `sentinels` are numbered backwards, after the pieces.
void readAsPython(const Files& files, std::string_view file, const TokenizerConfig& config,
                  std::span<const std::string> sentinels, Spec& spec) {
  if (const Json legacy = config.config["legacy"]; !legacy.booleanOr(true))
    legacy.reject({"is false, which is not supported with useFast: false"}, ErrorCode::kUnsupported);
  const Id unknown = readNativeSentencePiece(files, file, true, spec);
  for (size_t i = sentinels.size(); i-- > 0;)
    addToken(spec, {.content = sentinels[i], .special = true, .stripsLeft = true, .stripsRight = true});
  config.applyAsPython(spec);
  config.requirePlainMatching(spec);
  spec.pipeline.unknown = unknown;
  spec.mayNeedSpaces = true;
}

}  // namespace

void loadLlama(const Files& files, Options& options, Spec& spec) {
  constexpr std::string_view kFile = "tokenizer.model";
  TokenizerConfig config(files, {.bos = "<s>", .eos = "</s>", .unk = "<unk>"});
  if (!options.usesFast) {
    readAsPython(files, kFile, config, {}, spec);
    addLlamaDecoders(spec, true);
  } else {
    spec.padsLeft = true;
    const bool isConverted = converts(files, config, kFile);
    if (isConverted) {
      inFile(spec.file = kFile, [&] { convertLlama(files.bytes(kFile), config.config, spec); });
    } else {
      readTokenizerJson(files, {}, config, spec);
    }
    config.applyAsFast(spec);
    if (!isConverted && config.isFromVersion5()) return markWordsAsVersion5(config.config, spec);
  }
  config.frameAsConfigured(spec, true);
  framePair(spec.framing, spec.framing.opening, 1, !options.usesFast);
}

void loadT5(const Files& files, Options& options, Spec& spec) {
  constexpr std::string_view kFile = "spiece.model";
  TokenizerConfig config(files, {.eos = "</s>", .unk = "<unk>", .pad = "<pad>"});
  std::vector<std::string> sentinels(config.config["extra_ids"].integerOr(100, 0, UINT16_MAX));
  const bool listed = std::ranges::any_of(
      config.additional, [](const AddedToken& token) { return token.content.starts_with("<extra_id_"); });
  for (size_t i = 0; i < sentinels.size(); ++i) {
    sentinels[i] = concat({"<extra_id_", i, ">"});
    if (!listed) config.additional.push_back(specialToken(sentinels[i]));
  }

  if (!options.usesFast) {
    readAsPython(files, kFile, config, sentinels, spec);
  } else if (converts(files, config, kFile)) {
    inFile(spec.file = kFile, [&] { convertT5(files.bytes(kFile), config.config, sentinels, spec); });
    config.applyAsFast(spec);
  } else {
    readTokenizerJson(files, {}, config, spec);
    return config.applyAsFast(spec);
  }
  spec.decoders.push_back(
      metaspaceDecoder(kMetaspace, options.usesFast ? schemeOf(config.config) : PrependScheme::kAlways));
  frameWith(spec, {}, kEos);
  framePair(spec.framing, {}, 0, !options.usesFast);
  spec.framing.closesOnce = !options.usesFast;
}

}  // namespace scitok
