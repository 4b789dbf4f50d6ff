#pragma once

#include "pipeline/batch.h"

namespace scitok {

// Pads the rows in place. Padding gets empty spans, at the start or the end of its row's last span.
void pad(Batch& batch, const Request& request);

}  // namespace scitok
