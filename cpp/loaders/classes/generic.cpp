// PreTrainedTokenizerFast, and a tokenizer.json that names no class.
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

namespace scitok {
namespace {

// ProGen2, Galactica and ChemGPT have such special tokens, and no config that names them.
void findUnnamedRoles(const TokenizerConfig& config, Spec& spec) {
  constexpr auto kUsual = std::to_array<std::pair<Role, const char*>>({{kBos, "<|bos|>"},
                                                                       {kBos, "<bos>"},
                                                                       {kBos, "<s>"},
                                                                       {kBos, "[BOS]"},
                                                                       {kEos, "<|eos|>"},
                                                                       {kEos, "<eos>"},
                                                                       {kEos, "</s>"},
                                                                       {kEos, "[EOS]"},
                                                                       {kEos, "<|endoftext|>"},
                                                                       {kPad, "<|pad|>"},
                                                                       {kPad, "<pad>"},
                                                                       {kPad, "[PAD]"},
                                                                       {kCls, "[CLS]"},
                                                                       {kSep, "[SEP]"}});
  for (const auto& [role, text] : kUsual) {
    const Id id = spec.vocabulary.find(text);
    if (spec.specialIds[role] == kNoId && !config.names(role) && spec.vocabulary.isSpecial(id))
      spec.specialIds[role] = id;
  }
}

void loadJson(const Files& files, bool hasClass, const Options& options, Spec& spec) {
  TokenizerConfig config(files, {});
  Overrides overrides;
  const Json prefixSpace = config.config["add_prefix_space"];
  if (!config.isFromVersion5() && (prefixSpace || (hasClass && !prefixSpace.isWritten())))
    overrides.addsPrefixSpace = prefixSpace.booleanOr(false);
  readTokenizerJson(files, overrides, config, spec);
  spec.takesTokenTypes = !config.isFromVersion5();
  config.applyAsFast(spec);
  if (!options.isVerbatim && !config.isExported()) findUnnamedRoles(config, spec);
}

}  // namespace

void loadBareTokenizerJson(const Files& files, Options& options, Spec& spec) {
  loadJson(files, false, options, spec);
}

void loadGenericFast(const Files& files, Options& options, Spec& spec) {
  loadJson(files, true, options, spec);
}

}  // namespace scitok
