// PreTrainedTokenizerFast, and a tokenizer.json that names no class.
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

namespace scitok {
namespace {

void loadJson(const Files& files, bool hasClass, Spec& spec) {
  TokenizerConfig config(files, {});
  Overrides overrides;
  const Json prefixSpace = config.config["add_prefix_space"];
  if (!config.isFromVersion5() && (prefixSpace || (hasClass && !prefixSpace.isWritten())))
    overrides.addsPrefixSpace = prefixSpace.booleanOr(false);
  readTokenizerJson(files, overrides, config, spec);
  spec.takesTokenTypes = !config.isFromVersion5();
  config.applyAsFast(spec);
}

}  // namespace

void loadBareTokenizerJson(const Files& files, Options& /*options*/, Spec& spec) {
  loadJson(files, false, spec);
}

void loadGenericFast(const Files& files, Options& /*options*/, Spec& spec) { loadJson(files, true, spec); }

}  // namespace scitok
