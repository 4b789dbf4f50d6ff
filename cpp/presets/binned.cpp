#include <cmath>

#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"
#include "presets/generate.h"
#include "presets/presets.h"

namespace scitok {
namespace {

Tokenizer makeBins(Options& options, const Json& config, double defaultFactor) {
  const size_t bins = options.over("bins", config["n_expressions_bins"]).integerOr(64, 1, 1 << 20);
  const Json minValue = options.over("minValue", config["min_omic_value"]);
  const Json maxValue = options.over("maxValue", config["max_omic_value"]);
  const Json factor =
      options.over("normalizationFactor",
                   config["use_max_normalization"].booleanOr(true) ? config["normalization_factor"] : Json());
  const double min = minValue.numberOr(0);
  const double max = maxValue.numberOr(1);
  if (min >= max || !std::isfinite(max - min))
    (maxValue ? maxValue : minValue).reject({"must leave the lowest edge under the highest"});
  if (factor.numberOr(defaultFactor) <= 0) factor.reject({"must be over 0"});

  Tokenizer tokenizer;
  append(*tokenizer.vocabulary, numbered("", 0, bins - 1, ""));
  appendSpecial(tokenizer, kPad, "<pad>");
  appendSpecial(tokenizer, kMask, "<mask>");
  appendSpecial(tokenizer, kCls, "<cls>");
  tokenizer.bins.emplace(bins, min, max, factor.numberOr(defaultFactor));
  tokenizer.decoder = makeStepDecoder({spaceWords()});
  tokenizer.kind = Kind::kExpression;
  if (options.over("prependCls", config["prepend_cls_token"]).booleanOr(false))
    tokenizer.framing.opening = {tokenizer.specialIds[kCls]};
  if (const Json limit = options.over("maxLength", config["fixed_sequence_length"]))
    tokenizer.maxLength = limit.integer(1, INT32_MAX);
  return tokenizer;
}

}  // namespace

Tokenizer makeBinned(Options& options) { return makeBins(options, {}, 1); }

Tokenizer makeBulkRnaBert(Options& options) {
  constexpr double kTcgaFactor = 5.547176906585117;
  return makeBins(options, {}, kTcgaFactor);
}

Tokenizer loadBinned(const Files& files, Options& options) {
  return makeBins(options, files.json(kConfigFile), 1);
}

}  // namespace scitok
