#pragma once

#include "pipeline/tokenizer.h"
#include "spec/spec.h"

namespace scitok {

// Makes the stages, and picks the fast paths. Throws for a pattern or a character map that cannot run.
Tokenizer build(Spec&& spec);

}  // namespace scitok
