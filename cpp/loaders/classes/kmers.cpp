// The classes that cut bases into k-mers.
#include "core/limits.h"
#include "formats/lines.h"
#include "kernels/kmer_kernel.h"
#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"
#include "spec/alphabet.h"

namespace scitok {
namespace {

size_t longestKmerIn(const Vocabulary& vocabulary) {
  size_t longest = 0;
  for (const Token token : vocabulary.base()) {
    if (token.text.find_first_not_of("ACGT") == std::string_view::npos)
      longest = std::max(longest, token.text.size());
  }
  return longest;
}

void loadMultiMolecule(const Files& files, const char* written, const char* read, Spec& spec) {
  const TokenizerConfig config(files, {.bos = "<cls>",
                                       .eos = "<eos>",
                                       .unk = "<unk>",
                                       .sep = "<eos>",
                                       .pad = "<pad>",
                                       .cls = "<cls>",
                                       .mask = "<mask>"});
  const Json& json = config.config;
  readVocabularyLines(files, false, spec.vocabulary);
  config.applyAsPython(spec);
  config.requirePlainMatching(spec);

  spec::Pipeline& pipeline = spec.pipeline;
  if (json["do_upper_case"].booleanOr(true)) pipeline.normalizers.add(spec::Uppercase{});
  if (json[concat({"replace_", written, "_with_", read})].booleanOr(true))
    pipeline.normalizers.add(spec::Substitute{written, read});
  pipeline.setModel(
      json["codon"].booleanOr(false)
          ? spec::Kmers{3, 3, ShortTail::kRefused}
          : spec::Kmers{json["nmers"].integerOr(1, 1, limits::kTokenBytes), 1, ShortTail::kDropped});
  const auto ifNamed = [&](Role role) { return config.roles[role] ? std::optional(role) : std::nullopt; };
  frameWith(spec, ifNamed(kBos), ifNamed(kEos));
  if (config.roles[kEos] && spec.specialIds[kSep] == spec.specialIds[kEos])
    framePair(spec.framing, {}, 1, true);
  spec.kind = *read == 'U' ? Kind::kRna : Kind::kDna;
}

}  // namespace

void loadMultiMoleculeRna(const Files& files, Options& /*options*/, Spec& spec) {
  loadMultiMolecule(files, "T", "U", spec);
}

void loadMultiMoleculeDna(const Files& files, Options& /*options*/, Spec& spec) {
  loadMultiMolecule(files, "U", "T", spec);
}

void loadNucel(const Files& files, Options& options, Spec& spec) {
  const TokenizerConfig config(files, {"[BOS]", "[EOS]", "[UNK]", "[SEP]", "[PAD]", "[CLS]", "[MASK]"});
  const uint32_t k = options.over("k", config.config["k"]).integerOr(1, 1, KmerKernel::kLongest);
  options["reservedTokens"];  // the saved vocabulary has its own
  readVocabularyJson(files, spec.vocabulary);
  if (const size_t saved = longestKmerIn(spec.vocabulary); saved != k) {
    failIn("vocab.json", ErrorCode::kInvalidModel,
           {"the vocabulary is of ", saved, "-mers, but k is ", k,
            "; NucEL does not save k, so pass the option k: ", saved});
  }

  // The special tokens have these places even when the saved vocabulary says otherwise.
  for (Id id = 0; const Role role : {kPad, kUnk, kCls, kSep, kMask, kBos, kEos}) {
    const auto& token = config.roles[role];
    if (!token || token->content.empty())
      failIn(kConfigFile, ErrorCode::kInvalidModel, {"NucEL needs a ", kRoleNames[role], "_token"});
    placeToken(spec, {.content = token->content, .id = spec.specialIds[role] = id++, .special = true});
  }
  spec::Pipeline& pipeline = spec.pipeline;
  pipeline.normalizers.add(spec::Uppercase{});
  pipeline.setModel(spec::KmerOrSingle{k, "ACGT"});
  pipeline.unknown = spec.specialIds[kUnk];
  pipeline.tokenPrefix = "";
  frameWith(spec, kCls, {});
  spec.framing.clsPerSegment = true;
  spec.kind = Kind::kDna;
  spec.maxLength = 2048;
  config.describe(spec);
}

// The wrapper takes only the vocabulary and the special tokens from the tokenizer that it wraps. Its preset
// has the rule.
void loadOmniGenomeKmers(const Files& files, Options& options, Spec& spec) {
  Options none({});
  loadClass("", files, none, spec);
  const auto& special = spec.specialIds;
  const Role opening = special[kBos] != kNoId ? kBos : kCls;
  const Role closing = special[kEos] != kNoId ? kEos : kSep;
  if (spec.bins || special[opening] == kNoId || special[closing] == kNoId) {
    fail(ErrorCode::kInvalidModel,
         {"the wrapper needs a vocabulary of k-mers with a bos or cls token, and an eos or sep token"});
  }
  const size_t k = options["k"].integerOr(3, 1, KmerKernel::kLongest);
  if (spec.vocabulary.find(std::string(k, 'A')) == kNoId) {
    fail(ErrorCode::kInvalidModel,
         {"the vocabulary has no ", k, "-mers; pass the option k that it was made for"});
  }
  frameWith(spec, opening, closing);
  spec.pipeline = {};
  spec.pipeline.findsSpecialTokens = spec.pipeline.findsOrdinaryTokens = false;
  spec.takesTokenTypes = spec.mayNeedSpaces = false;
  spec.kind = guessKind(spec.vocabulary) == Kind::kDna ? Kind::kDna : Kind::kRna;
  std::erase_if(spec.warnings,
                [](const spec::Warning& warning) { return warning.code == kMisleadingFolder; });
}

void loadGenerator(const Files& files, Options& /*options*/, Spec& spec) {
  constexpr std::string_view kFile = "vocab.txt";
  const TokenizerConfig config(files, {.bos = "<s>", .eos = "</s>", .unk = "<oov>"});
  const StringList lines = inFile(kFile, [&] { return parseLines(files.bytes(kFile)); });
  // A line may end in its token's id.
  for (size_t i = 0; i < lines.size(); ++i) spec.vocabulary.append(lines[i].substr(0, lines[i].find(' ')));
  const uint32_t k = config.config["k"].integer(1, KmerKernel::kLongest);
  if (!KmerKernel::over(spec.vocabulary.base(), k))
    failIn(kFile, ErrorCode::kInvalidModel, {"the file is cut, or lacks the ", k, "-mers"});
  config.applyAsPython(spec);
  config.requirePlainMatching(spec);
  for (const Token token : spec.vocabulary.base()) {
    if (token.text.starts_with('<')) addTokenIfNew(spec, {.content = std::string(token.text)});
  }
  spec.pipeline.setModel(spec::LetterRuns{k});
  config.frameAsConfigured(spec, true);
  spec.padsLeft = config.config["padding_side"].stringOr("left") == "left";
  spec.kind = Kind::kDna;
}

}  // namespace scitok
