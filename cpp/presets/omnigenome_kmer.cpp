#include "kernels/kmer_kernel.h"
#include "loaders/loaders.h"
#include "models/models.h"
#include "normalizers/normalizers.h"
#include "presets/generate.h"
#include "presets/presets.h"

namespace scitok {
namespace {

size_t readK(Options& options) { return options["k"].integerOr(3, 1, KmerKernel::kLongest); }

void applyRules(Options& options, Tokenizer& tokenizer) {
  const size_t k = readK(options);
  const size_t overlap = options["overlap"].integerOr(0, 0, INT32_MAX);
  if (overlap >= k) options["overlap"].reject({"must be less than k, which is ", k});

  // The reference upper-cases after each swap and nowhere else, so a lower-case t stays a T.
  std::vector<StagePtr> stages;
  const auto swap = [&](std::string_view from, char to) {
    stages.push_back(makeSubstitute(from, to));
    stages.push_back(makeUppercase());
  };
  if (options["u2t"].booleanOr(false)) swap("U", 'T');
  if (options["t2u"].booleanOr(true)) swap("T", 'U');
  const Windows windows{.k = k, .stride = k - overlap, .keepsShortTail = true};
  tokenizer.encoder = chain(std::move(stages), makeSlidingKmers(tokenizer.vocabulary->under(""), windows,
                                                                tokenizer.specialIds[kUnk]));
  tokenizer.decoder = makeKmerDecoder(k, windows.stride);
  tokenizer.maxLength = 512;
}

}  // namespace

Tokenizer makeOmniGenomeKmer(Options& options) {
  Tokenizer tokenizer;
  startBertVocabulary(tokenizer);
  append(*tokenizer.vocabulary, kmersOf("AUCG", readK(options)));
  tokenizer.kind = Kind::kRna;
  applyRules(options, tokenizer);
  return tokenizer;
}

// The wrapper takes only the vocabulary and the special tokens from the tokenizer that it wraps.
Tokenizer loadOmniGenomeKmer(const Files& files, Options& options) {
  Options none({});
  Tokenizer tokenizer = loadFolder(files, none);
  const auto& special = tokenizer.specialIds;
  const Id opening = special[kBos] != kNoId ? special[kBos] : special[kCls];
  const Id closing = special[kEos] != kNoId ? special[kEos] : special[kSep];
  if (tokenizer.bins || opening == kNoId || closing == kNoId) {
    fail(ErrorCode::kInvalidModel,
         {"omnigenome-kmer needs a vocabulary of k-mers with a bos or cls token, and an eos or sep token"});
  }
  const size_t k = readK(options);
  if (tokenizer.vocabulary->find(std::string(k, 'A')) == kNoId) {
    fail(ErrorCode::kInvalidModel,
         {"the vocabulary has no ", k, "-mers; pass the option k that it was made for"});
  }
  tokenizer.framing = {.opening = {opening}, .closing = {closing}};
  tokenizer.takesTokenTypes = tokenizer.needsSpaces = false;
  if (tokenizer.kind != Kind::kDna) tokenizer.kind = Kind::kRna;
  applyRules(options, tokenizer);
  return tokenizer;
}

}  // namespace scitok
