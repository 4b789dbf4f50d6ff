#include <emscripten/bind.h>

#include "bindings/boundary.h"
#include "bindings/views.h"
#include "core/error.h"
#include "text/host.h"

namespace scitok::host {
namespace {

using bindings::val;
using bindings::viewOf;

// `compileRegex` of js/src/engine/regex-host.ts. It and what it makes answer null when they cannot go on.
val& compiler() {
  static val function;
  return function;
}

void setRegexCompiler(const val& function) { compiler() = function; }

size_t lengthOf(const val& array) {
  if (array.isNull()) bindings::failInHost();
  return array["length"].as<uint32_t>();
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

PatternPtr compile(std::string_view source) {
  const val compiled = compiler()(viewOf(source));
  if (compiled["find"].isUndefined()) {
    fail(ErrorCode::kUnsupported,
         {"the pattern ", quote(source), " is not supported: ", compiled["refusal"].as<std::string>()});
  }
  return std::make_unique<HostPattern>(compiled["find"]);
}

EMSCRIPTEN_BINDINGS(regexHost) { emscripten::function("setRegexCompiler", &setRegexCompiler); }

}  // namespace scitok::host
