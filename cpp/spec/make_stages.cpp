#include "spec/make_stages.h"

#include "core/utf8.h"
#include "models/prose_bytes.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

struct NormalizerMaker {
  NormalizerPtr operator()(spec::Uppercase /*stage*/) const { return makeUppercase(); }
  NormalizerPtr operator()(spec::Lowercase /*stage*/) const { return makeLowercase(); }
  NormalizerPtr operator()(spec::NormalForm stage) const { return makeNormalForm(stage.form); }
  NormalizerPtr operator()(spec::Strip stage) const {
    return makeStrip(stage.left, stage.right, predicateOf(stage.characters));
  }
  NormalizerPtr operator()(spec::StripAccents stage) const { return makeStripAccents(stage.marks); }
  NormalizerPtr operator()(const spec::Replace& stage) const {
    if (stage.pattern == spec::literal(" ") && stage.content == kMetaspace) return makeMarkSpaces();
    return makeReplace(makePattern(stage.pattern), stage.content);
  }
  NormalizerPtr operator()(const spec::Substitute& stage) const {
    return makeSubstitute(stage.letters, stage.substitutes, stage.loss);
  }
  NormalizerPtr operator()(const spec::Prepend& stage) const { return makePrepend(stage.prefix, stage.when); }
  NormalizerPtr operator()(const spec::Intersperse& stage) const {
    return makeIntersperse(stage.separator, stage.tags);
  }
  NormalizerPtr operator()(spec::BertCleanup /*stage*/) const { return makeBertCleanup(); }
  NormalizerPtr operator()(spec::IdeographSpacing /*stage*/) const { return makeIdeographSpacing(); }
  NormalizerPtr operator()(spec::Nmt /*stage*/) const { return makeNmtCleanup(); }
  NormalizerPtr operator()(const spec::Precompiled& stage) const {
    return makePrecompiled(stage.map, stage.followsSentencePiece);
  }
  NormalizerPtr operator()(spec::ByteLevel /*stage*/) const { return makeByteLevel(); }
  NormalizerPtr operator()(const spec::Split& /*splitter*/) const { return nullptr; }
  NormalizerPtr operator()(spec::FixedLength /*splitter*/) const { return nullptr; }
};

struct ModelMaker {
  EncoderPtr operator()(spec::WordLevel /*model*/) const { return makeWordLevel(tokens(), unknown); }
  EncoderPtr operator()(const spec::WordPiece& model) const {
    return makeWordPiece(vocabulary.base(), unknown, model.prefix, model.longestWord);
  }
  EncoderPtr operator()(spec::Unigram& model) const {
    return makeUnigram(vocabulary.base(), std::move(model.scores), unknown, model.byteFallback,
                       model.followsSentencePiece);
  }
  EncoderPtr operator()(spec::Bpe& model) const {
    model.unknown = unknown;
    return makeBpe(vocabulary.base(), std::move(model));
  }
  EncoderPtr operator()(spec::Characters model) const {
    return makeCharacterModel(tokens(), unknown, predicateOf(model.skipped));
  }
  EncoderPtr operator()(const spec::Bytes& model) const {
    return makeByteModel(vocabulary.base(), unknown, model.refused);
  }
  EncoderPtr operator()(spec::ProseBytes /*model*/) const { return makeProseBytes(vocabulary.base()); }
  EncoderPtr operator()(spec::LongestMatch /*model*/) const {
    EncoderPtr model = makeLongestMatch(tokens(), unknown);
    // Nearly every word is a token, which is then its own longest match.
    return readsWords ? makeWordLevel(tokens(), unknown, std::move(model)) : std::move(model);
  }
  EncoderPtr operator()(spec::Kmers model) const { return makeSlidingKmers(tokens(), model, unknown); }
  EncoderPtr operator()(const spec::KmerOrSingle& model) const {
    TokenMap all = tokens();
    TokenMap singles;
    for (const Token token : all) {
      const bool isListed = model.singles.empty() || model.singles.find(token.text) != std::string::npos;
      if (isListed && utf8::length(token.text) == 1) singles.set(token.text, token.id);
    }
    return makeKmerOrSingle(std::move(all), std::move(singles), model.k, unknown);
  }
  EncoderPtr operator()(spec::LetterRuns model) const { return makeLetterRuns(tokens(), model.k, unknown); }
  EncoderPtr operator()(spec::FormulaItem model) const {
    return makeFormulaItem(vocabulary, tokens(), unknown, model.bare);
  }

  [[nodiscard]] TokenMap tokens() const { return prefix ? vocabulary.under(*prefix) : vocabulary.base(); }

  const Vocabulary& vocabulary;
  const std::optional<std::string>& prefix;
  Id unknown;
  bool readsWords;
};

// As std::visit, but for the alternatives that this build has. The Spec's reader refuses the others.
template <typename Result, typename Maker, typename Variant>
Result makeCompiled(const Maker& maker, Variant& variant) {
  const auto make = [&]<typename Part>(Part& part) -> Result {
    if constexpr (spec::Compiled<std::remove_const_t<Part>>) return maker(part);
    return nullptr;
  };
  return std::visit(make, variant);
}

}  // namespace

unicode::Predicate predicateOf(spec::CharacterClass characters) {
  constexpr std::array<unicode::Predicate, 8> kByClass{
      nullptr,
      [](char32_t code) { return code == ' '; },
      unicode::isSpace,
      unicode::isPythonSpace,
      [](char32_t code) { return unicode::is(code, unicode::kSpace | unicode::kControl); },
      unicode::isPunctuation,
      [](char32_t code) { return unicode::is(code, unicode::kNumber); },
      [](char32_t code) { return code == U'\u2581'; }};
  return kByClass[static_cast<size_t>(characters)];
}

PatternPtr makePattern(const spec::Pattern& pattern) {
  if (!kHasAllStages && pattern.type != spec::Pattern::kSmiles) return makeLiteralPattern(pattern.text);
  switch (pattern.type) {
    case spec::Pattern::kRegex:
      return compileRegex(pattern.text);
    case spec::Pattern::kCharacter:
      return makeCharacterPattern(predicateOf(pattern.characters));
    case spec::Pattern::kWord:
      return makeWordPattern();
    case spec::Pattern::kGpt2:
      return makeGpt2Pattern();
    case spec::Pattern::kSmiles:
      return makeSmilesPattern(pattern.dialect);
    case spec::Pattern::kLiteral:
      break;
  }
  return makeLiteralPattern(pattern.text);
}

NormalizerPtr makeNormalizer(const spec::Stage& stage) {
  return makeCompiled<NormalizerPtr>(NormalizerMaker{}, stage);
}

StagePtr makeStage(const spec::Stage& stage) {
  if (const auto* split = spec::getIf<spec::Split>(&stage))
    return makeSplit(makePattern(split->pattern), split->behaviour, split->invert);
  if (const auto* fixed = spec::getIf<spec::FixedLength>(&stage)) return makeFixedLength(fixed->length);
  return makeNormalizer(stage);
}

EncoderPtr makeModel(spec::Pipeline& pipeline, const Vocabulary& vocabulary) {
  return makeCompiled<EncoderPtr>(
      ModelMaker{vocabulary, pipeline.tokenPrefix, pipeline.unknown, !pipeline.splitters.list.empty()},
      pipeline.model);
}

DecodeStep makeDecodeStep(const spec::Decoder& decoder) {
  using enum spec::Decoder::Type;
  if (!kHasAllStages && decoder.type != kByteFallback) return spaceWords();
  switch (decoder.type) {
    case kWordPiece:
      return decodeWordPiece(decoder.content, decoder.cleansUp);
    case kWordSuffix:
      return decodeWordSuffix(decoder.content);
    case kMetaspace:
      return decodeMetaspace(decoder.content, decoder.fromStart > 0);
    case kCtc:
      return decodeCtc(decoder.content, decoder.pattern.text, decoder.cleansUp);
    case kByteLevel:
      return decodeByteLevel();
    case kByteFallback:
      return decodeByteFallback();
    case kReplace:
      return replaceInTokens(makePattern(decoder.pattern), decoder.content);
    case kStrip:
      return stripTokens(decoder.content, decoder.fromStart, decoder.fromEnd);
    case kFuse:
      return fuseTokens();
    case kSpaces:
      break;
  }
  return spaceWords();
}

}  // namespace scitok
