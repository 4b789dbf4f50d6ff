#pragma once

#include "pipeline/batch.h"

namespace scitok {

// Adds one input to a batch: its tokens, masked, truncated and framed, and its notices.
void encodeRow(const Tokenizer& tokenizer, const Request& request, std::string_view bytes, InputForm form,
               Batch& batch);

}  // namespace scitok
