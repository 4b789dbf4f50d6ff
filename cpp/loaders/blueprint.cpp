#include "loaders/blueprint.h"

#include "kernels/kmer_kernel.h"

namespace scitok {
namespace {

// ProtBERT and ProtT5 know residues only as words of their own.
bool losesUnspacedLetters(const Encoder& encoder) {
  TokenSink sink;
  try {
    encoder.encode({"AAAAAAAAAAAA", 0, 1}, sink);
  } catch (const Error&) {
    return true;
  }
  return !sink.lossy.empty();
}

std::optional<size_t> kmerSizeOf(const Vocabulary& vocabulary) {
  for (size_t k = 2; k <= KmerKernel::kLongest; ++k) {
    const bool littleElse = vocabulary.base().size() < (size_t{1} << (2 * k)) + 16;
    if (littleElse && KmerKernel::over(vocabulary.base(), k)) return k;
  }
  return std::nullopt;
}

}  // namespace

void Blueprint::apply(const TokenizerConfig& settings) {
  // In a folder of the older kind, tokenizer.json has the last word on its own tokens.
  const bool overrules = settings.config["added_tokens_decoder"].isWritten();
  inFile(kConfigFile, [&] {
    for (const AddedToken& token : settings.saved) overrules ? added.add(token) : added.addIfNew(token);
  });
  TokenizerConfig completed = settings;
  if (padToken && !settings.roles[kPad] && !settings.names(kPad))
    completed.roles[kPad] = specialToken(*padToken);
  completed.addSpecialTokens(added, tokenizer);
  settings.describe(tokenizer);
  findsSpecialTokens = !settings.config["split_special_tokens"].booleanOr(false);
}

void Blueprint::frame(std::optional<Role> opening, std::optional<Role> closing) {
  tokenizer.framing = {};
  if (opening) tokenizer.framing.opening = {TokenizerConfig::require(tokenizer, *opening)};
  if (closing) tokenizer.framing.closing = {TokenizerConfig::require(tokenizer, *closing)};
}

void Blueprint::frameAsConfigured(const Json& config, bool opensByDefault) {
  frame(config["add_bos_token"].booleanOr(opensByDefault) ? std::optional(kBos) : std::nullopt,
        config["add_eos_token"].booleanOr(false) ? std::optional(kEos) : std::nullopt);
}

EncoderPtr Blueprint::takeEncoder() {
  std::vector<AddedToken> raw;
  std::vector<AddedToken> normalized;
  // Where two tokens normalize to the same text, a special one wins.
  for (const bool special : {true, false}) {
    for (const AddedToken& token : added.tokens()) {
      if (token.special != special || (special && !findsSpecialTokens)) continue;
      AddedToken& copy = (token.normalized ? normalized : raw).emplace_back(token);
      if (!token.normalized) continue;
      for (const NormalizerPtr& normalizer : overruledNormalizers ? *overruledNormalizers : normalizers) {
        copy.content = normalizer->normalize(copy.content);
      }
    }
  }

  std::vector<StagePtr> stages;
  stages.push_back(makeAddedTokens(std::move(raw)));
  for (NormalizerPtr& normalizer : normalizers) stages.push_back(std::move(normalizer));
  stages.push_back(makeAddedTokens(std::move(normalized)));
  return chain(std::move(stages), chain(std::move(splitters), std::move(model)));
}

Tokenizer Blueprint::finish() && {
  tokenizer.encoder = takeEncoder();
  tokenizer.kind = guessKind(*tokenizer.vocabulary);
  tokenizer.needsSpaces = tokenizer.needsSpaces || losesUnspacedLetters(*tokenizer.encoder);
  const std::optional<size_t> k = tokenizer.needsSpaces ? kmerSizeOf(*tokenizer.vocabulary) : std::nullopt;
  tokenizer.decoder = k ? makeKmerDecoder(*k, std::nullopt) : makeStepDecoder(std::move(decoding));
  return std::move(tokenizer);
}

}  // namespace scitok
