#pragma once

#include "spec/spec.h"

namespace scitok {

// Rewrites a pipeline as a quicker one that gives the same ids, offsets and notices.
void simplify(spec::Pipeline& pipeline);

}  // namespace scitok
