#include "spec/build.h"

#include "core/error.h"
#include "kernels/kmer_kernel.h"
#include "models/tag_router.h"
#include "spec/alphabet.h"
#include "spec/chunking.h"
#include "spec/make_stages.h"
#include "spec/plain_letters.h"
#include "spec/simplify.h"

namespace scitok {
namespace {

EncoderPtr chainStages(const spec::Stages& stages, EncoderPtr next) {
  for (size_t i = stages.list.size(); i-- > 0;) next = chain(makeStage(stages.list[i]), std::move(next));
  return next;
}

// Finds the added tokens that are looked for in normalized text, or those that are looked for in raw text.
StagePtr findAddedTokens(const Spec& spec, const spec::Pipeline& pipeline, bool normalized) {
  std::vector<AddedToken> tokens;
  // Where two tokens normalize to the same text, a special one wins.
  for (const bool special : {true, false}) {
    if (!(special ? pipeline.findsSpecialTokens : pipeline.findsOrdinaryTokens)) continue;
    for (const AddedToken& token : spec.addedTokens) {
      if (token.special == special && token.normalized == normalized) tokens.push_back(token);
    }
  }
  if (kHasAllStages && normalized && !tokens.empty()) {
    const spec::Stages& stages =
        pipeline.addedTokenNormalizers ? *pipeline.addedTokenNormalizers : pipeline.normalizers;
    for (const spec::Stage& stage : stages.list) {
      const NormalizerPtr normalizer = makeNormalizer(stage);
      for (AddedToken& token : tokens) token.content = normalizer->normalize(token.content);
    }
  }
  return makeAddedTokens(std::move(tokens));
}

// Whether it changes letters one for one, and then gives each character its own id.
bool respellsCharacters(const spec::Pipeline& pipeline) {
  return !pipeline.normalizers.list.empty() && changesLettersOnly(pipeline.normalizers) &&
         pipeline.splitters.list.empty() && spec::isOneOf<spec::Characters, spec::Bytes>(pipeline.model);
}

EncoderPtr buildPipeline(const Spec& spec, const spec::Pipeline& pipeline, EncoderPtr model) {
  EncoderPtr encoder = chainStages(pipeline.splitters, std::move(model));
  StagePtr normalizedTokens = findAddedTokens(spec, pipeline, true);
  const bool takesTable = !normalizedTokens && respellsCharacters(pipeline);
  encoder = chainStages(pipeline.normalizers, chain(std::move(normalizedTokens), std::move(encoder)));
  if (takesTable) encoder = withLetterTable(std::move(encoder));
  if (spec.framing.clsPerSegment)
    encoder = chain(makeClsPerSegment(spec.framing.opening.front()), std::move(encoder));
  return chain(findAddedTokens(spec, pipeline, false), std::move(encoder));
}

EncoderPtr buildEncoder(Spec& spec, const Vocabulary& vocabulary, EncoderPtr model) {
  EncoderPtr encoder = buildPipeline(spec, spec.pipeline, std::move(model));
  if (spec.tags) {
    spec::Tags& tags = *spec.tags;
    Routes routes{.prose = std::move(encoder)};
    for (size_t i = 0; i < kEntityCount; ++i) {
      simplify(tags.entities[i]);
      routes.entities[i] = buildPipeline(spec, tags.entities[i], makeModel(tags.entities[i], vocabulary));
    }
    const TagGrammar grammar{.tags = std::span(kEntityTags).first(tags.count),
                             .isPadding = predicateOf(tags.padding),
                             .stripsProse = tags.stripsProse,
                             .acceptsStrayClose = tags.acceptsStrayClose};
    encoder = makeTagRouter(vocabulary, grammar, std::move(routes));
  }
  if (StagePtr cuts = separatorCutsOf(spec, *encoder)) return chain(std::move(cuts), std::move(encoder));
  return chainStages(spec.preparation, std::move(encoder));
}

bool losesSome(const Encoder& encoder, std::string_view text) {
  TokenSink sink;
  try {
    encoder.encode({text, 0, 1}, sink);
  } catch (const Error&) {
    return true;
  }
  return !sink.lossy.empty();
}

// ProtBERT and ProtT5 know residues only as words of their own.
bool needsSpaces(const Spec& spec, const Encoder& encoder) {
  if (!kHasAllStages || !spec.mayNeedSpaces) return false;
  if (spec::isOneOf<spec::WordPiece>(spec.pipeline.model)) return true;
  return losesSome(encoder, "AAAAAAAAAAAA") && losesSome(encoder, "aaaaaaaaaaaa") && !losesSome(encoder, " ");
}

std::optional<size_t> kmerSizeOf(const Vocabulary& vocabulary) {
  for (size_t k = 2; k <= KmerKernel::kLongest; ++k) {
    const bool littleElse = vocabulary.base().size() < (size_t{1} << (2 * k)) + 16;
    if (littleElse && KmerKernel::over(vocabulary.base(), k)) return k;
  }
  return std::nullopt;
}

DecoderPtr buildDecoder(const Spec& spec, const Tokenizer& tokenizer) {
  if (const auto* kmers = spec::getIf<spec::Kmers>(&spec.pipeline.model))
    return makeKmerDecoder(kmers->k, kmers->step);
  if (const auto k =
          kHasAllStages && tokenizer.needsSpaces ? kmerSizeOf(*tokenizer.vocabulary) : std::nullopt)
    return makeKmerDecoder(*k, std::nullopt);
  std::vector<DecodeStep> steps;
  steps.reserve(spec.decoders.size());
  for (const spec::Decoder& decoder : spec.decoders) steps.push_back(makeDecodeStep(decoder));
  DecoderPtr decoder = makeStepDecoder(std::move(steps));
  return spec.tags ? makeTaggedDecoder(std::move(decoder)) : std::move(decoder);
}

}  // namespace

Tokenizer build(Spec&& spec) {
  Tokenizer tokenizer;
  tokenizer.vocabulary = std::make_unique<Vocabulary>(std::move(spec.vocabulary));
  const Vocabulary& vocabulary = *tokenizer.vocabulary;
  tokenizer.kind = spec.kind ? *spec.kind : guessKind(vocabulary);

  const Encoder* model = nullptr;
  inFile(spec.file, [&] {
    if (const auto& bins = spec.bins) {
      tokenizer.bins.emplace(bins->count, bins->min, bins->max, bins->divisor);
    } else {
      simplify(spec.pipeline);
      // Only sequences are long enough to be worth it.
      if (tokenizer.kind <= Kind::kProtein) tokenizer.chunking = chunkingOf(spec, vocabulary);
      EncoderPtr lastStage = makeModel(spec.pipeline, vocabulary);
      model = lastStage.get();
      tokenizer.encoder = buildEncoder(spec, vocabulary, std::move(lastStage));
      tokenizer.needsSpaces = needsSpaces(spec, *tokenizer.encoder);
    }
    tokenizer.decoder = buildDecoder(spec, tokenizer);
  });
  if (tokenizer.kind <= Kind::kProtein) describeAlphabet(tokenizer);
  if (model != nullptr) findPlainLetters(spec, *model, tokenizer);
  static_cast<Facts&>(tokenizer) = std::move(static_cast<Facts&>(spec));
  return tokenizer;
}

}  // namespace scitok
