#include "kernels/kmer_kernel.h"
#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"
#include "models/models.h"
#include "normalizers/normalizers.h"
#include "presets/generate.h"
#include "presets/presets.h"

namespace scitok {
namespace {

constexpr RoleTokens kTokens{"[BOS]", "[EOS]", "[UNK]", "[SEP]", "[PAD]", "[CLS]", "[MASK]"};
// The special tokens have these places even when a saved vocabulary says otherwise.
constexpr std::array kRolesById{kPad, kUnk, kCls, kSep, kMask, kBos, kEos};
constexpr std::string_view kBases = "ACGT";

uint32_t readReserved(Options& options) { return options["reservedTokens"].integerOr(16, 0, UINT16_MAX); }

void applyRules(const TokenizerConfig& settings, size_t k, Tokenizer& tokenizer) {
  Vocabulary& vocabulary = *tokenizer.vocabulary;
  for (Id id = 0; const Role role : kRolesById) {
    const auto& token = settings.roles[role];
    if (!token || token->content.empty())
      failIn(kConfigFile, ErrorCode::kInvalidModel, {"NucEL needs a ", kRoleNames[role], "_token"});
    vocabulary.setAdded(token->content, tokenizer.specialIds[role] = id++, true);
  }

  TokenMap bases;
  for (const std::string& base : kmersOf(kBases, 1)) bases.set(base, vocabulary.find(base));
  const Id unknown = tokenizer.specialIds[kUnk];
  std::vector<StagePtr> stages;
  stages.push_back(findSpecialTokens(vocabulary));
  stages.push_back(makeClsPerSegment(tokenizer.specialIds[kCls]));
  stages.push_back(makeUppercase());
  tokenizer.encoder =
      chain(std::move(stages), k == 1 ? makeCharacterModel(vocabulary.under(""), unknown)
                                      : makeKmerOrSingle(vocabulary.under(""), std::move(bases), k, unknown));
  tokenizer.framing.opening = {tokenizer.specialIds[kCls]};
  tokenizer.framing.clsPerSegment = true;
  tokenizer.kind = Kind::kDna;
  tokenizer.maxLength = 2048;
  settings.describe(tokenizer);
}

size_t longestKmerIn(const Vocabulary& vocabulary) {
  size_t longest = 0;
  for (const Token token : vocabulary.base()) {
    if (token.text.find_first_not_of(kBases) == std::string_view::npos)
      longest = std::max(longest, token.text.size());
  }
  return longest;
}

}  // namespace

Tokenizer makeNucel(Options& options) {
  const size_t k = options["k"].integerOr(1, 1, KmerKernel::kLongest);
  const size_t reserved = readReserved(options);
  Tokenizer tokenizer;
  Vocabulary& vocabulary = *tokenizer.vocabulary;
  // With k = 1 the reference lists the bases twice. The later ids win, and the earlier ones have no token.
  auto id = static_cast<Id>(kRolesById.size());
  for (const std::string& base : kmersOf(kBases, 1)) vocabulary.set(base, (k == 1 ? 4 : 0) + id++);
  append(vocabulary, kmersOf(kBases, k));
  if (reserved > 0) append(vocabulary, numbered("[RESERVED_", 0, reserved - 1, "]"));
  applyRules(TokenizerConfig(kTokens), k, tokenizer);
  return tokenizer;
}

Tokenizer loadNucel(const Files& files, Options& options) {
  const TokenizerConfig settings(files, kTokens);
  const size_t k = options.over("k", settings.config["k"]).integerOr(1, 1, KmerKernel::kLongest);
  readReserved(options);  // the saved vocabulary has its own
  Tokenizer tokenizer;
  readVocabularyJson(files, *tokenizer.vocabulary);
  if (const size_t saved = longestKmerIn(*tokenizer.vocabulary); saved != k) {
    failIn("vocab.json", ErrorCode::kInvalidModel,
           {"the vocabulary is of ", saved, "-mers, but k is ", k,
            "; NucEL does not save k, so pass the option k: ", saved});
  }
  applyRules(settings, k, tokenizer);
  return tokenizer;
}

}  // namespace scitok
