#include "text/host.h"

#include <emscripten/bind.h>

#include "bindings/boundary.h"
#include "core/error.h"

namespace scitok::host {
namespace {

using bindings::val;
using bindings::viewOf;

// The `Host` of js/src/engine/host.ts. Its functions never throw: they answer null when they cannot go on.
val& javaScript() {
  static val host;
  return host;
}

void setHost(const val& host) { javaScript() = host; }

size_t lengthOf(const val& array) {
  if (array.isNull()) fail(ErrorCode::kLimit, {"JavaScript ran out of memory or stack on this text"});
  return array["length"].as<uint32_t>();
}

std::string stringOf(const val& bytes) {
  std::string text(lengthOf(bytes), '\0');
  viewOf(text).call<void>("set", bytes);
  return text;
}

class HostPattern final : public Pattern {
 public:
  explicit HostPattern(val find) : find_(std::move(find)) {}

  Gaps findAll(std::string_view text, Buffer<Span>& matches) const override {
    const val offsets = find_(viewOf(text));
    const size_t count = lengthOf(offsets) / 2;
    if (count == 0) return Gaps::kPossible;
    viewOf(std::span(reinterpret_cast<const uint32_t*>(matches.room(count)), 2 * count))
        .call<void>("set", offsets);
    matches.advance(count);
    return Gaps::kPossible;
  }

 private:
  val find_;
};

}  // namespace

uint16_t propertiesOf(char32_t code) {
  return javaScript().call<uint32_t>("propertiesOf", static_cast<uint32_t>(code));
}

std::string transform(Transform how, std::string_view text) {
  return stringOf(javaScript().call<val>("transform", static_cast<uint32_t>(how), viewOf(text)));
}

PatternPtr compile(std::string_view source) {
  const val compiled = javaScript().call<val>("compile", viewOf(source));
  if (compiled["find"].isUndefined()) {
    fail(ErrorCode::kUnsupported,
         {"the pattern ", quote(source), " is not supported: ", stringOf(compiled["refusal"])});
  }
  return std::make_unique<HostPattern>(compiled["find"]);
}

EMSCRIPTEN_BINDINGS(host) { emscripten::function("setHost", &setHost); }

}  // namespace scitok::host
