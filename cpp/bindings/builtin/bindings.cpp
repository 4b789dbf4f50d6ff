#include <emscripten/bind.h>

#include <memory>

#include "bindings/boundary.h"
#include "bindings/load.h"

namespace scitok::bindings {
namespace {

// JavaScript hands a Spec over value by value, which spares this module a JSON parser.
std::unique_ptr<JsonDocument> document;

bool addValue(uint32_t type, const std::string& key, double number, const std::string& text) {
  return guarded([&] {
    if (!document || document->depth() == 0) document = std::make_unique<JsonDocument>("");
    document->add(static_cast<JsonType>(type), key, number, text);
  });
}

void closeValue() { document->close(); }

// From an object with the `spec` and the load `options`. Null stands for failure.
Tokenizer* buildPreset() {
  Tokenizer* tokenizer = nullptr;
  guarded([&] {
    Spec spec;
    readSpec(document->root()["spec"], spec);
    Options options(document->root()["options"]);
    applyOptions(options, spec);
    tokenizer = new Tokenizer(build(std::move(spec)));
  });
  document.reset();
  return tokenizer;
}

}  // namespace

EMSCRIPTEN_BINDINGS(builtin) {
  emscripten::function("addValue", &addValue);
  emscripten::function("closeValue", &closeValue);
  emscripten::function("buildPreset", &buildPreset, emscripten::allow_raw_pointers());
}

}  // namespace scitok::bindings
