#include <cmath>

#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"

namespace scitok {

void loadBinned(const Files& files, Options& options, Spec& spec) {
  const Json config = files.json(kConfigFile);
  const uint32_t count = options.over("bins", config["n_expressions_bins"]).integerOr(64, 1, 1 << 20);
  const Json minValue = options.over("minValue", config["min_omic_value"]);
  const Json maxValue = options.over("maxValue", config["max_omic_value"]);
  const Json factor =
      options.over("normalizationFactor",
                   config["use_max_normalization"].booleanOr(true) ? config["normalization_factor"] : Json());
  const spec::Bins& bins =
      spec.bins.emplace(spec::Bins{count, minValue.numberOr(0), maxValue.numberOr(1), factor.numberOr(1)});
  if (bins.min >= bins.max || !std::isfinite(bins.max - bins.min))
    (maxValue ? maxValue : minValue).reject({"must leave the lowest edge under the highest"});
  if (bins.divisor <= 0) factor.reject({"must be over 0"});

  addBinTokens(spec);
  spec.decoders.push_back({spec::Decoder::kSpaces});
  spec.kind = Kind::kExpression;
  if (options.over("prependCls", config["prepend_cls_token"]).booleanOr(false)) frameWith(spec, kCls, {});
  if (const Json limit = config["fixed_sequence_length"]) spec.maxLength = limit.integer(1, INT32_MAX);
}

}  // namespace scitok
