#include "bindings/boundary.h"
#include "bindings/load.h"

namespace scitok::bindings {

// From an object with the `spec` and the load `options`, which JavaScript holds: see json.cpp.
SCITOK_EXPORT Tokenizer* buildPreset(const JsonPlace* recipe) {
  return guardedValue([&] {
    const Json given(recipe);
    Spec spec;
    readSpec(given["spec"], spec);
    const Json options = given["options"];
    applyOptions(options, spec);
    return new Tokenizer(build(std::move(spec)));
  });
}

}  // namespace scitok::bindings
