#pragma once

#include <emscripten/val.h>

#include <span>
#include <string_view>

// What the bindings share that go through embind.
namespace scitok::bindings {

using emscripten::val;

// A view of the module's memory, which is good until that memory next grows.
template <typename T>
val viewOf(std::span<const T> items) {
  return val(emscripten::typed_memory_view(items.size(), items.data()));
}

inline val viewOf(std::string_view text) {
  return viewOf(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

}  // namespace scitok::bindings
