#include "loaders/learned.h"
#include "loaders/tokenizer_json/sections.h"
#include "models/bpe/bpe.h"
#include "models/models.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

// Files from before 2021 name no type.
std::string_view typeOf(const TokenizerJson& file) {
  const Json model = file.root["model"];
  if (!model) model.reject({"is missing"});
  if (model["type"]) return model["type"].string();
  if (file.merges) return "BPE";
  if (file.vocabulary.shape == ListedTokens::Shape::kScores) return "Unigram";
  return model["max_input_chars_per_word"] ? "WordPiece" : "WordLevel";
}

BpeOptions readBpe(const TokenizerJson& file, const TokenMap& tokens, Id unknown) {
  const Json model = file.root["model"];
  if (model["dropout"].numberOr(0) != 0)
    model["dropout"].reject({"makes the ids random, and is not supported"}, ErrorCode::kUnsupported);
  if (!file.merges) model["merges"].reject({"is missing, or is not an array"});
  const std::string_view prefix = model["continuing_subword_prefix"].stringOr("");
  return {.merges = resolveMerges(*file.merges, tokens, prefix),
          .dropsUnknown = !model["unk_token"],
          .unknown = unknown,
          .fusesUnknown = model["fuse_unk"].booleanOr(false),
          .byteFallback = model["byte_fallback"].booleanOr(false),
          .ignoresMerges = model["ignore_merges"].booleanOr(false),
          .prefix = std::string(prefix),
          .suffix = std::string(model["end_of_word_suffix"].stringOr(""))};
}

}  // namespace

void readModel(const TokenizerJson& file, Handover handover, Blueprint& blueprint) {
  const Json model = file.root["model"];
  const std::string_view type = typeOf(file);
  const bool isUnigram = type == "Unigram";
  if (!isUnigram && type != "BPE" && type != "WordPiece" && type != "WordLevel") rejectType(model);
  if (file.vocabulary.shape != (isUnigram ? ListedTokens::Shape::kScores : ListedTokens::Shape::kIds)) {
    model["vocab"].reject(
        {isUnigram ? "must be an array of tokens and scores" : "must be an object of tokens and ids"});
  }
  fillVocabulary(file.vocabulary, *blueprint.tokenizer.vocabulary);
  const TokenMap& tokens = blueprint.tokenizer.vocabulary->base();
  const size_t listed = file.vocabulary.texts.size();
  blueprint.startAdding(isUnigram ? listed : tokens.size());

  Id& unknown = blueprint.tokenizer.specialIds[kUnk];
  if (model["unk_token"]) unknown = tokens.find(model["unk_token"].string());
  if (model["unk_id"]) unknown = static_cast<Id>(model["unk_id"].integer(0, listed - 1));

  if (isUnigram) {
    blueprint.model =
        makeUnigram(tokens, file.vocabulary.numbers, unknown, model["byte_fallback"].booleanOr(false));
  } else if (type == "WordPiece") {
    blueprint.model = makeWordPiece(tokens, unknown, model["continuing_subword_prefix"].stringOr("##"),
                                    model["max_input_chars_per_word"].integerOr(100, 0, UINT32_MAX));
    blueprint.tokenizer.needsSpaces = true;
  } else if (type == "BPE") {
    BpeOptions options = readBpe(file, tokens, unknown);
    options.byteLevel = handover == Handover::kByteLevel && options.prefix.empty() &&
                        options.suffix.empty() && !options.byteFallback;
    if (options.byteLevel) handover = Handover::kNone;
    blueprint.model = makeBpe(tokens, std::move(options));
  } else if (handover == Handover::kEveryCharacter) {
    blueprint.model = makeCharacterModel(tokens, unknown);
    handover = Handover::kNone;
  } else {
    blueprint.model = makeWordLevel(tokens, unknown);
  }

  if (handover == Handover::kByteLevel) blueprint.splitters.push_back(makeByteLevel());
  if (handover == Handover::kEveryCharacter) blueprint.splitters.push_back(makeFixedLength(1));
}

}  // namespace scitok
