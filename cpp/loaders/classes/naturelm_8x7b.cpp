// This class runs SentencePiece's own library for prose, not transformers' conversion of the model.
#include "core/utf8.h"
#include "loaders/classes/naturelm.h"
#include "loaders/components.h"
#include "loaders/loaders.h"
#include "loaders/piece_merges.h"
#include "models/bpe/bpe.h"
#include "normalizers/normalizers.h"
#include "patterns/patterns.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

constexpr std::string_view kModelFile = "tokenizer.model";

// The reference means to test for a number, but tests for a substring.
bool isBareItem(std::string_view item) {
  return isFormulaMarker(item) || std::string_view("01234567890.+-").find(item) != std::string_view::npos;
}

// Mixtral's model has none of the features that would make SentencePiece differ from plain BPE.
void requirePlainBpe(const SentencePieceModel& model, const TokenMap& tokens) {
  using PieceType = SentencePieceModel::PieceType;
  const auto require = [](bool holds, const char* feature) {
    if (!holds) fail(ErrorCode::kUnsupported, {"NatureLM 8x7B is not supported over a model with ", feature});
  };
  require(model.algorithm == SentencePieceModel::Algorithm::kBpe && model.byteFallback,
          "anything but BPE and byte fallback");
  require(
      model.characterMap.empty() && !model.removesExtraSpaces && model.escapesSpaces && !model.spaceIsSuffix,
      "its own normalization");
  for (const auto& [text, score, type] : model.pieces) {
    require(type != PieceType::kUserDefined && type != PieceType::kUnused, "user-defined or unused pieces");
    if (type != PieceType::kNormal) continue;
    // Without `legacy` the reference tokenizes "<unk>" before a word, and counts on a cut between the two.
    require(text.find(concat({">", kMetaspace})) == std::string_view::npos, "pieces that span words");
    for (size_t at = 0; at < text.size(); at += utf8::sizeAt(text, at)) {
      require(tokens.find(text.substr(at, utf8::sizeAt(text, at))) != kNoId,
              "pieces whose characters are not pieces");
    }
  }
}

EncoderPtr readProse(const Files& files, bool legacy, Vocabulary& vocabulary) {
  const SentencePieceModel model = parseSentencePiece(files.bytes(kModelFile));
  fillVocabulary(model, vocabulary);
  const TokenMap& tokens = vocabulary.base();
  requirePlainBpe(model, tokens);
  std::vector<StagePtr> stages;
  if (legacy && model.addsDummyPrefix) stages.push_back(makePrepend(kMetaspace));
  stages.push_back(makeReplace(makeLiteralPattern(" "), kMetaspace));
  return chain(std::move(stages), makeBpe(tokens, {.merges = nativeMerges(model, tokens),
                                                   .dropsUnknown = false,
                                                   .unknown = static_cast<Id>(model.unknownId),
                                                   .fusesUnknown = true,
                                                   .byteFallback = true}));
}

}  // namespace

Tokenizer loadNatureLm8x7B(const Files& files, Options& options) {
  const TokenizerConfig settings(files, {.bos = "<s>", .eos = "</s>", .unk = "<unk>"});
  files.expect({kModelFile, "science_tokens.py"});
  const Json& config = settings.config;
  const bool legacy = options.over("legacy", config["legacy"]).booleanOr(true);

  Tokenizer tokenizer;
  Vocabulary& vocabulary = *tokenizer.vocabulary;
  EncoderPtr prose = inFile(kModelFile, [&] { return readProse(files, legacy, vocabulary); });
  AddedVocabulary added(vocabulary, vocabulary.size());
  for (const AddedToken& token : settings.saved) added.place(token);
  settings.addSpecialTokens(added, tokenizer);
  settings.describe(tokenizer);
  tokenizer.specialIds[kPad] = added.addIfNew(specialToken("[PAD]"));
  addScienceTokens(files, vocabulary, added);
  addEntityTokens(added, true);

  Routes routes = entityRoutes(vocabulary, TokenizerConfig::require(tokenizer, kUnk), isBareItem);
  routes.prose = std::move(prose);
  // With `legacy` each stretch of prose gets a word marker. Without it only the whole text does.
  std::vector<StagePtr> stages;
  if (!legacy) {
    stages.push_back(makeReplace(makeLiteralPattern(kMetaspace), " "));
    const Json prefixSpace = config["add_prefix_space"];
    if (prefixSpace.booleanOr(!prefixSpace.isWritten())) stages.push_back(makePrepend(kMetaspace));
  }
  const TagGrammar grammar{
      .tags = kEntityTags, .isPadding = isBlank, .stripsProse = true, .acceptsStrayClose = true};
  tokenizer.encoder = chain(std::move(stages), makeTagRouter(vocabulary, grammar, std::move(routes)));
  tokenizer.decoder = makeTaggedDecoder(makeStepDecoder(llamaDecoding(true)));
  frameOptionally(tokenizer, config["add_bos_token"].booleanOr(true),
                  config["add_eos_token"].booleanOr(false));
  return tokenizer;
}

}  // namespace scitok
