#pragma once

#include "loaders/files.h"
#include "spec/spec.h"

namespace scitok {

// Fills in the vocabulary, the normalizers and the model, as SentencePiece's own library runs the file, and
// returns the unknown piece. Without `legacy`, transformers turns off the mark before each text. Refuses a
// model that our stages would run otherwise. `file` must be a literal.
Id readNativeSentencePiece(const Files& files, std::string_view file, bool legacy, Spec& spec);

}  // namespace scitok
