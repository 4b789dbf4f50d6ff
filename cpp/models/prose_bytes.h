#pragma once

#include "core/stage.h"
#include "core/token_map.h"

namespace scitok {

// One id for each byte: that of its ASCII character, or else that of a token such as <0x0A>. Nothing is lost,
// so nothing is reported. A byte that has neither is an error.
EncoderPtr makeProseBytes(const TokenMap& tokens);

}  // namespace scitok
