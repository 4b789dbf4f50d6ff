// The classes that cut bases into k-mers.
#include "core/limits.h"
#include "kernels/kmer_kernel.h"
#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"
#include "spec/alphabet.h"

namespace scitok {
namespace {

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

// The wrapper takes only the vocabulary and the special tokens from the tokenizer that it wraps. Its preset
// has the rule.
void loadOmniGenomeKmers(const Files& files, Options& options, Spec& spec) {
  Options none({});
  none.isVerbatim = true;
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
  spec.takesTokenTypes = false;
  spec.kind = guessKind(spec.vocabulary) == Kind::kDna ? Kind::kDna : Kind::kRna;
}

}  // namespace scitok
