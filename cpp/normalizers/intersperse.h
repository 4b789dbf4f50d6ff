#pragma once

#include <string>

#include "core/stage.h"
#include "kernels/byte_kernel.h"

namespace scitok {

// As `makeIntersperse`, before an encoder that only cuts at the separator and drops it. This stage cuts there
// itself, and takes the ids of single letters from the table.
StagePtr makeSeparatorCuts(std::string_view separator, std::span<const std::string> tags,
                           const ByteKernel& letters);

}  // namespace scitok
