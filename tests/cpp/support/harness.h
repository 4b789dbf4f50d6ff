#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/batch.h"

namespace scitok::testing {

using Folder = std::map<std::string, std::string, std::less<>>;

// Answers the loader's requests for files as JavaScript does. With an empty folder the preset has no files.
Tokenizer loadFrom(std::string_view preset, const Folder& folder = {}, std::string_view options = "{}");

Batch encodeOne(const Tokenizer& tokenizer, std::string_view bytes, const Request& request = {},
                InputForm form = InputForm::kBytes);

inline std::vector<Id> idsOf(const TokenSink& sink) { return {sink.ids.begin(), sink.ids.end()}; }

// For fuzz targets, where a broken invariant must be a crash.
void require(bool holds, const char* invariant);

// Encodes with and without tracking and decodes, and requires all that must hold for any model and input.
void exercise(const Tokenizer& tokenizer, std::string_view bytes, Request request = {},
              InputForm form = InputForm::kBytes);

// Loads what may be a broken model, and exercises it if it loads.
void tryModel(std::string_view preset, const Folder& folder);

inline std::string_view bytesOf(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace scitok::testing
