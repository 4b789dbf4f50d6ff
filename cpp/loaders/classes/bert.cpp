#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"
#include "models/models.h"

namespace scitok {
namespace {

Blueprint convertVocabulary(const Files& files, const TokenizerConfig& settings, const BertFlags& flags) {
  Blueprint blueprint;
  Vocabulary& vocabulary = *blueprint.tokenizer.vocabulary;
  readVocabularyLines(files, false, vocabulary);
  blueprint.startAdding(vocabulary.base().size());

  const auto& unknown = settings.roles[kUnk];
  const Id unknownId = unknown ? vocabulary.find(unknown->content) : kNoId;
  if (unknownId == kNoId)
    failIn("vocab.txt", ErrorCode::kInvalidModel,
           {"the file is cut, or lacks the unknown token ", unknown ? quote(unknown->content) : ""});
  addBertNormalizer(blueprint.normalizers, true, flags);
  addBertSplitter(blueprint);
  blueprint.model = makeWordPiece(vocabulary.base(), unknownId, "##", 100);
  blueprint.decoding.push_back(decodeWordPiece("##", true));
  blueprint.tokenizer.needsSpaces = true;
  return blueprint;
}

Tokenizer loadBertLike(const Files& files, bool takesTokenTypes) {
  const TokenizerConfig settings(
      files, {.unk = "[UNK]", .sep = "[SEP]", .pad = "[PAD]", .cls = "[CLS]", .mask = "[MASK]"});
  const Json& config = settings.config;
  BertFlags flags{config["do_lower_case"].booleanOr(true), config["tokenize_chinese_chars"].booleanOr(true),
                  std::nullopt};
  if (config["strip_accents"]) flags.stripsAccents = config["strip_accents"].boolean();

  const bool converts = !files.has(kTokenizerFile);
  Blueprint blueprint = converts
                            ? convertVocabulary(files, settings, flags)
                            : readTokenizerJson(files, {config["add_prefix_space"].booleanOr(false), flags});
  blueprint.tokenizer.takesTokenTypes = takesTokenTypes;
  blueprint.apply(settings);
  if (converts) blueprint.frame(kCls, kSep);
  return std::move(blueprint).finish();
}

}  // namespace

Tokenizer loadBert(const Files& files, Options& /*options*/) { return loadBertLike(files, true); }

Tokenizer loadDistilBert(const Files& files, Options& /*options*/) { return loadBertLike(files, false); }

}  // namespace scitok
