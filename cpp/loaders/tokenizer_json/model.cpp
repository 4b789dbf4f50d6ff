#include "loaders/learned.h"
#include "loaders/tokenizer_json/sections.h"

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

BpeOptions readBpe(const TokenizerJson& file, const TokenMap& tokens) {
  const Json model = file.root["model"];
  if (model["dropout"].numberOr(0) != 0)
    model["dropout"].reject({"makes the ids random, and is not supported"}, ErrorCode::kUnsupported);
  if (!file.merges) model["merges"].reject({"is missing, or is not an array"});
  const std::string_view prefix = model["continuing_subword_prefix"].stringOr("");
  return {.merges = resolveMerges(*file.merges, tokens, prefix),
          .dropsUnknown = !model["unk_token"],
          .fusesUnknown = model["fuse_unk"].booleanOr(false),
          .byteFallback = model["byte_fallback"].booleanOr(false),
          .ignoresMerges = model["ignore_merges"].booleanOr(false),
          .prefix = std::string(prefix),
          .suffix = std::string(model["end_of_word_suffix"].stringOr(""))};
}

}  // namespace

void readModel(const TokenizerJson& file, Spec& spec) {
  const Json model = file.root["model"];
  const std::string_view type = typeOf(file);
  const bool isUnigram = type == "Unigram";
  if (!isUnigram && type != "BPE" && type != "WordPiece" && type != "WordLevel") rejectType(model);
  if (file.vocabulary.shape != (isUnigram ? ListedTokens::Shape::kScores : ListedTokens::Shape::kIds)) {
    model["vocab"].reject(
        {isUnigram ? "must be an array of tokens and scores" : "must be an object of tokens and ids"});
  }
  fillVocabulary(file.vocabulary, spec.vocabulary);
  const TokenMap& tokens = spec.vocabulary.base();
  const size_t listed = file.vocabulary.texts.size();
  if (isUnigram) spec.nextAddedId = static_cast<Id>(listed);

  Id& unknown = spec.specialIds[kUnk];
  if (model["unk_token"]) unknown = tokens.find(model["unk_token"].string());
  if (model["unk_id"]) unknown = static_cast<Id>(model["unk_id"].integer(0, listed - 1));

  spec::Pipeline& pipeline = spec.pipeline;
  pipeline.unknown = unknown;
  if (isUnigram) {
    pipeline.setModel(spec::Unigram{file.vocabulary.numbers, model["byte_fallback"].booleanOr(false)});
  } else if (type == "WordPiece") {
    pipeline.setModel(spec::WordPiece{std::string(model["continuing_subword_prefix"].stringOr("##")),
                                      model["max_input_chars_per_word"].integerOr(100, 0, UINT32_MAX)});
  } else if (type == "BPE") {
    pipeline.setModel(readBpe(file, tokens));
  } else {
    pipeline.setModel(spec::WordLevel{});
  }
}

}  // namespace scitok
