// The classes whose rule is a preset. A folder adds only its vocabulary and its config.
//
// The presets are data in TypeScript, and a loader asks for one as for a file, named "preset:" and its name.
#include "formats/lines.h"
#include "formats/spec_json.h"
#include "kernels/kmer_kernel.h"
#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"

namespace scitok {
namespace {

Json presetSpec(const Files& files, std::string_view name) {
  std::ignore = files.bytes(name);  // which throws if it is missing
  return files.json(name);
}

// The config has the last word on added tokens, roles, the limit and the sides.
void applyPreset(const Json& preset, const TokenizerConfig& config, Spec& spec) {
  if (spec.vocabulary.idLimit() == 0) readTokens(preset, spec.vocabulary);
  config.applyAsPython(spec);
  config.requirePlainMatching(spec);
  readSpec(preset, spec);
  config.describe(spec);
}

void loadCharacterClass(const Files& files, std::string_view name, Spec& spec) {
  const TokenizerConfig config(files, {});
  const Json preset = presetSpec(files, name);
  if (const Json listed = config.config["characters"]) {
    for (const Json& token : preset["tokens"].items()) {
      if (token.string().size() > 1) spec.vocabulary.append(token.string());
    }
    for (const Json& character : listed.items()) spec.vocabulary.append(character.string());
  }
  applyPreset(preset, config, spec);
}

size_t longestKmerIn(const Vocabulary& vocabulary) {
  size_t longest = 0;
  for (const Token token : vocabulary.base()) {
    if (token.text.find_first_not_of("ACGT") == std::string_view::npos)
      longest = std::max(longest, token.text.size());
  }
  return longest;
}

}  // namespace

void loadHyenaDna(const Files& files, Options& /*options*/, Spec& spec) {
  loadCharacterClass(files, "preset:hyenadna", spec);
}

void loadCaduceus(const Files& files, Options& /*options*/, Spec& spec) {
  loadCharacterClass(files, "preset:caduceus", spec);
}

void loadEvo(const Files& files, Options& /*options*/, Spec& spec) {
  applyPreset(presetSpec(files, "preset:evo"), {files, {}}, spec);
}

void loadNucleotideTransformer3(const Files& files, Options& /*options*/, Spec& spec) {
  const TokenizerConfig config(files, {});
  readVocabularyJson(files, spec.vocabulary);
  applyPreset(presetSpec(files, "preset:nucleotide-transformer-v3"), config, spec);
}

void loadGenerator(const Files& files, Options& /*options*/, Spec& spec) {
  constexpr std::string_view kFile = "vocab.txt";
  const TokenizerConfig config(files, {});
  const StringList lines = inFile(kFile, [&] { return parseLines(files.bytes(kFile)); });
  // A line may end in its token's id.
  for (size_t i = 0; i < lines.size(); ++i) spec.vocabulary.append(lines[i].substr(0, lines[i].find(' ')));
  const uint32_t k = config.config["k"].integer(1, KmerKernel::kLongest);
  if (!KmerKernel::over(spec.vocabulary.base(), k))
    failIn(kFile, ErrorCode::kInvalidModel, {"the file is cut, or lacks the ", k, "-mers"});

  applyPreset(presetSpec(files, "preset:generator"), config, spec);
  for (const Token token : spec.vocabulary.base()) {
    if (token.text.starts_with('<'))
      addTokenIfNew(spec,
                    {.content = std::string(token.text), .special = spec.vocabulary.isSpecial(token.id)});
  }
  spec.pipeline.setModel(spec::LetterRuns{k});
  config.frameAsConfigured(spec, true);
}

void loadNucel(const Files& files, Options& options, Spec& spec) {
  const TokenizerConfig config(files, {});
  const uint32_t k = options.over("k", config.config["k"]).integerOr(1, 1, KmerKernel::kLongest);
  options["reservedTokens"];  // the saved vocabulary has its own
  readVocabularyJson(files, spec.vocabulary);
  if (const size_t saved = longestKmerIn(spec.vocabulary); saved != k) {
    failIn("vocab.json", ErrorCode::kInvalidModel,
           {"the vocabulary is of ", saved, "-mers, but k is ", k,
            "; NucEL does not save k, so pass the option k: ", saved});
  }

  // The special tokens have these places even when the saved vocabulary says otherwise.
  const Json preset = presetSpec(files, "preset:nucel");
  for (Id id = 0; const Role role : {kPad, kUnk, kCls, kSep, kMask, kBos, kEos}) {
    const auto& token = config.roles[role];
    if (config.names(role) && (!token || token->content.empty()))
      failIn(kConfigFile, ErrorCode::kInvalidModel, {"NucEL needs a ", kRoleNames[role], "_token"});
    const std::string_view text = token ? token->content : preset["roles"][kRoleNames[role]].string();
    placeToken(spec, {.content = std::string(text), .id = spec.specialIds[role] = id++, .special = true});
  }
  readSpec(preset, spec);
  if (auto* model = std::get_if<spec::KmerOrSingle>(&spec.pipeline.model)) model->k = k;
  config.describe(spec);
}

}  // namespace scitok
