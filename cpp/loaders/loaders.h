#pragma once

#include "loaders/files.h"
#include "loaders/options.h"
#include "pipeline/tokenizer.h"

namespace scitok {

// Builds a preset, or with no preset the tokenizer that the files describe. `files` is null if the caller
// named no source for them. May throw FilesNeeded.
Tokenizer load(std::string_view preset, const Files* files, const Json& options);

// Finds the folder's Python class, and hands it to that class's loader.
Tokenizer loadFolder(const Files& files, Options& options);

// One for each class, or family of classes that read their files alike.
Tokenizer loadBareTokenizerJson(const Files& files, Options& options);
Tokenizer loadGenericFast(const Files& files, Options& options);
Tokenizer loadBert(const Files& files, Options& options);
Tokenizer loadDistilBert(const Files& files, Options& options);
Tokenizer loadEsm(const Files& files, Options& options);
Tokenizer loadGpt2(const Files& files, Options& options);
Tokenizer loadGptNeoX(const Files& files, Options& options);
Tokenizer loadRoberta(const Files& files, Options& options);
Tokenizer loadLlama(const Files& files, Options& options);
Tokenizer loadT5(const Files& files, Options& options);
Tokenizer loadNucel(const Files& files, Options& options);
Tokenizer loadBinned(const Files& files, Options& options);
Tokenizer loadNatureLm1B(const Files& files, Options& options);
Tokenizer loadNatureLm8x7B(const Files& files, Options& options);

}  // namespace scitok
