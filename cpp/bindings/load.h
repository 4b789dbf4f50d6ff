#pragma once

#include "formats/json_parser.h"
#include "formats/spec_json.h"
#include "loaders/loaders.h"
#include "spec/build.h"

namespace scitok {

// The load options that overrule any Spec.
inline void applyOptions(auto& options, Spec& spec) {
  if (const Json kind = options["kind"]) spec.kind = kindNamed(kind.string());
  if (spec.bins && !spec.kind) spec.kind = Kind::kExpression;
  if (spec.kind && (spec.kind == Kind::kExpression) != spec.bins.has_value()) {
    fail(ErrorCode::kInvalidArgument, {"kind ", quote(kKindNames[static_cast<size_t>(*spec.kind)]),
                                       " does not fit a tokenizer of ", spec.bins ? "numbers" : "text"});
  }
  // JSON has null for Infinity.
  if (const Json limit = options["maxLength"]; limit.isWritten())
    spec.maxLength = limit ? std::optional(limit.integer(1, INT32_MAX)) : std::nullopt;
}

// Joins the loaders and the Spec's reader. It knows no embind, so that the native tests load as JavaScript
// does. May throw FilesNeeded.
//
// `specJson` is a whole Spec; or one with neither tokens nor bins, to lay over the files; or "null" for the
// files alone. The options `pythonClass` and `vocabularyFile` say how to read files that do not say it.
inline Spec loadSpec(std::string_view specJson, const Files& files, std::string_view optionsJson) {
  const JsonDocument specDocument = parseJson(specJson, "");
  const JsonDocument optionsDocument = parseJson(optionsJson, "");
  const Json given = specDocument.root();
  Options options(optionsDocument.root());
  options.isVerbatim = options["verbatim"].booleanOr(false);
  Spec spec;
  if (const Json file = options["vocabularyFile"]) {
    loadVocabulary(file.string(), files, spec);
  } else if (!given["tokens"] && !given["bins"]) {
    loadClass(options["pythonClass"].stringOr(""), files, options, spec);
  }
  if (given) {
    readSpec(given, spec);
  } else {
    checkLowercasing(spec);
  }
  applyOptions(options, spec);
  // A preset's options are checked against its entry.
  if (!given) options.rejectUnread();
  return spec;
}

}  // namespace scitok
