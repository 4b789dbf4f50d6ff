// The presets that are a generated vocabulary under EsmTokenizer's rules.
#include "loaders/classes/esm.h"
#include "presets/generate.h"
#include "presets/presets.h"

namespace scitok {
namespace {

Tokenizer makeEsm(std::initializer_list<Words> tokens, const RoleTokens& roles,
                  std::optional<uint32_t> maxLength) {
  Tokenizer tokenizer;
  for (const Words& part : tokens) append(*tokenizer.vocabulary, part);
  applyEsmRules(TokenizerConfig(roles), tokenizer);
  tokenizer.maxLength = maxLength;
  return tokenizer;
}

constexpr std::string_view kLeadingTokens = "<cls> <pad> <eos> <unk>";

}  // namespace

Tokenizer makeEsm2(Options& /*options*/) {
  return makeEsm(
      {wordsOf(kLeadingTokens), kmersOf("LAGVSERTIDPKQNFYMHWCXBUZO.-", 1), wordsOf("<null_1> <mask>")},
      kEsmTokens, 1024);
}

Tokenizer makeOmniGenome(Options& /*options*/) {
  return makeEsm({wordsOf(kLeadingTokens), kmersOf("ACGTNUacgtnu().*123", 1), wordsOf("<mask>")}, kEsmTokens,
                 std::nullopt);
}

Tokenizer makeNucleotideTransformer(Options& /*options*/) {
  RoleTokens roles = kEsmTokens;
  roles.eos = nullptr;
  return makeEsm({wordsOf("<unk> <pad> <mask> <cls> <eos> <bos>"), kmersOf("ATCG", 6), kmersOf("ATCGN", 1)},
                 roles, 2048);
}

}  // namespace scitok
