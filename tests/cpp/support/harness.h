#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/batch.h"
#include "spec/build.h"

namespace scitok::testing {

using Folder = std::map<std::string, std::string, std::less<>>;

// Answers the loader's requests for files as JavaScript does. `rule` is a preset's, as JSON.
Spec specFrom(const Folder& folder, std::string_view rule = "null", std::string_view options = "{}");

Batch encodeOne(const Tokenizer& tokenizer, std::string_view bytes, const Request& request = {},
                InputForm form = InputForm::kBytes);

inline std::vector<Id> idsOf(const TokenSink& sink) { return {sink.ids.begin(), sink.ids.end()}; }

// For fuzz targets, where a broken invariant must be a crash.
void require(bool holds, const char* invariant);

// Encodes with and without tracking and decodes, and requires all that must hold for any model and input.
void exercise(const Tokenizer& tokenizer, std::string_view bytes, Request request = {},
              InputForm form = InputForm::kBytes);

// Loads what may be a broken model, and exercises it if it loads.
void tryModel(const Folder& folder, std::string_view rule = "null", std::string_view options = "{}");

inline std::string_view bytesOf(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace scitok::testing
