#pragma once

#include "pipeline/chunking.h"
#include "spec/spec.h"

namespace scitok {

// Where the input of this Spec may be cut, if its stages allow a proof. Its pipeline must be simplified, and
// not yet built; `vocabulary` stands for its own, which has moved.
std::optional<Chunking> chunkingOf(const Spec& spec, const Vocabulary& vocabulary);

}  // namespace scitok
