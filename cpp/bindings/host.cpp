#include "text/host.h"

#include "bindings/boundary.h"

namespace scitok::host {

// js/src/engine/host.ts has these. They never throw.
SCITOK_IMPORT(propertiesOf) uint32_t hostPropertiesOf(char32_t code);
// Gives the size of the result, which it keeps for `takeResult`, or -1 if it cannot go on.
SCITOK_IMPORT(transform) int32_t hostTransform(Transform how, const char* text, uint32_t size);
SCITOK_IMPORT(takeResult) void hostTakeResult(char* target);

uint16_t propertiesOf(char32_t code) { return hostPropertiesOf(code); }

std::string transform(Transform how, std::string_view text) {
  const int32_t size = hostTransform(how, text.data(), text.size());
  if (size < 0) bindings::failInHost();
  std::string result(size, '\0');
  hostTakeResult(result.data());
  return result;
}

}  // namespace scitok::host
