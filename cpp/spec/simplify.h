#pragma once

#include "spec/spec.h"

namespace scitok {

// Rewrites a pipeline as a quicker one that gives the same ids, offsets and notices.
void simplify(spec::Pipeline& pipeline);

// A quicker stage for a preparation that only writes separators for the pipeline to cut at, as Galactica's
// does; else null. `encoder` is the pipeline's.
StagePtr separatorCutsOf(const Spec& spec, const Encoder& encoder);

}  // namespace scitok
