// PreTrainedTokenizerFast, and a tokenizer.json that names no class.
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

namespace scitok {
namespace {

Tokenizer loadJson(const Files& files, bool hasClass) {
  const TokenizerConfig settings(files, {});
  Overrides overrides;
  const Json prefixSpace = settings.config["add_prefix_space"];
  if (prefixSpace || (hasClass && !prefixSpace.isWritten()))
    overrides.addsPrefixSpace = prefixSpace.booleanOr(false);
  Blueprint blueprint = readTokenizerJson(files, overrides);
  blueprint.tokenizer.takesTokenTypes = true;
  blueprint.apply(settings);
  return std::move(blueprint).finish();
}

}  // namespace

Tokenizer loadBareTokenizerJson(const Files& files, Options& /*options*/) { return loadJson(files, false); }

Tokenizer loadGenericFast(const Files& files, Options& /*options*/) { return loadJson(files, true); }

}  // namespace scitok
