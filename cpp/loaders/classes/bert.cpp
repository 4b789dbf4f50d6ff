#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

namespace scitok {
namespace {

void convertVocabulary(const Files& files, const TokenizerConfig& config, const BertFlags& flags,
                       Spec& spec) {
  readVocabularyLines(files, false, spec.vocabulary);
  spec::Pipeline& pipeline = spec.pipeline;
  const auto& unknown = config.roles[kUnk];
  pipeline.unknown = unknown ? spec.vocabulary.find(unknown->content) : kNoId;
  if (pipeline.unknown == kNoId) {
    failIn("vocab.txt", ErrorCode::kInvalidModel,
           {"the file is cut, or lacks the unknown token ", unknown ? quote(unknown->content) : ""});
  }
  addBertNormalizer(pipeline.normalizers, true, flags);
  addBertSplitter(pipeline.splitters);
  pipeline.setModel(spec::WordPiece{});
  spec.decoders.push_back({spec::Decoder::kWordPiece, "##", {}, true});
}

void loadBertLike(const Files& files, bool usesFast, Spec& spec) {
  TokenizerConfig config(files,
                         {.unk = "[UNK]", .sep = "[SEP]", .pad = "[PAD]", .cls = "[CLS]", .mask = "[MASK]"});
  const Json& json = config.config;
  BertFlags flags{json["do_lower_case"].booleanOr(true), json["tokenize_chinese_chars"].booleanOr(true),
                  std::nullopt};
  if (json["strip_accents"]) flags.stripsAccents = json["strip_accents"].boolean();
  if (usesFast && files.has(kTokenizerFile)) {
    readTokenizerJson(files, {json["add_prefix_space"].booleanOr(false), flags}, config, spec);
    return config.applyAsFast(spec);
  }

  convertVocabulary(files, config, flags, spec);
  config.applyAsFast(spec);
  frameWith(spec, kCls, kSep);
  framePair(spec.framing, {}, 1, !usesFast);
  if (usesFast) return;
  config.requirePlainMatching(spec);
  if (!json["do_basic_tokenize"].booleanOr(true) || !json["never_split"].items().empty())
    failIn(kConfigFile, ErrorCode::kUnsupported,
           {"do_basic_tokenize and never_split are not supported with useFast: false"});
  spec.pipeline.normalizers.add(spec::NormalForm{host::Transform::kNfc});
}

}  // namespace

void loadBert(const Files& files, Options& options, Spec& spec) {
  spec.takesTokenTypes = true;
  loadBertLike(files, options.usesFast, spec);
}

void loadDistilBert(const Files& files, Options& options, Spec& spec) {
  loadBertLike(files, options.usesFast, spec);
}

}  // namespace scitok
