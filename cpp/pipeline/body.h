#pragma once

#include "pipeline/request.h"
#include "pipeline/tokenizer.h"

namespace scitok {

// Pushes the tokens of one input, without framing. Returns its size, in bytes or in values.
uint32_t encodeBody(const Tokenizer& tokenizer, std::string_view bytes, InputForm form, bool cleans,
                    TokenSink& sink);

}  // namespace scitok
