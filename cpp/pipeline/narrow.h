#pragma once

#include "pipeline/batch.h"

namespace scitok {

// For a model with an id for each letter, writing four bytes for each and reading them back takes longer than
// tokenizing. So where only ids are asked for, and all rows are plain letters, this fills the batch's
// `narrowIds` and `rows`. Otherwise it returns false, and the batch must be cleared.
bool encodeNarrow(const Tokenizer& tokenizer, std::string_view bytes, std::span<const InputEntry> entries,
                  const Request& request, Batch& batch);

}  // namespace scitok
