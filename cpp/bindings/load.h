#pragma once

#include "formats/json_parser.h"
#include "loaders/loaders.h"
#include "presets/rule.h"
#include "spec/build.h"

namespace scitok {

// Joins loaders and presets. It knows no embind, so that the native tests load as JavaScript does.
//
// `ruleJson` is a preset's rule, or "null" for whatever the files hold. May throw FilesNeeded.
inline Spec loadSpec(std::string_view ruleJson, const Files& files, std::string_view optionsJson) {
  const JsonDocument ruleDocument = parseJson(ruleJson, "");
  const JsonDocument optionsDocument = parseJson(optionsJson, "");
  const Json rule = ruleDocument.root();
  Options options(optionsDocument.root());
  Spec spec;
  if (const Json file = rule["vocabularyFile"]) {
    loadVocabulary(file.string(), files, spec);
  } else if (!rule["tokens"]) {
    loadClass(rule["pythonClass"].stringOr(""), files, options, spec);
  }
  if (rule) applyRule(rule, spec);

  if (const Json kind = options.over("kind", rule["kind"])) {
    const auto* name = std::ranges::find(kKindNames, kind.string());
    if (name == kKindNames.end() || (*name == "expression") != spec.bins.has_value())
      kind.reject({quote(kind.string()), " does not fit a tokenizer of ", spec.bins ? "numbers" : "text"});
    spec.kind = static_cast<Kind>(name - kKindNames.begin());
  }
  // JSON has null for Infinity.
  if (const Json limit = options["maxLength"]; limit.isWritten())
    spec.maxLength = limit ? std::optional(limit.integer(1, INT32_MAX)) : std::nullopt;
  // A preset's options are checked against its entry.
  if (!rule) options.rejectUnread();
  return spec;
}

}  // namespace scitok
