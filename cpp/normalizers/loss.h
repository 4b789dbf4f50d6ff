#pragma once

#include "normalizers/rewrite.h"

namespace scitok {

// Replaces some text, and marks it as dropped or replaced unless the replacement still says the same.
void replaceAndReport(Rewrite& rewrite, size_t start, size_t end, std::string_view replacement);

}  // namespace scitok
