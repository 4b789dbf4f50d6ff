#pragma once

#include <emscripten/val.h>

#include <span>
#include <string_view>

#include "core/buffer.h"

// What the bindings share. js/src/engine/protocol.ts has the types of their functions, and
// scripts/boundary.js lists the enums and structs that JavaScript reads.
namespace scitok::bindings {

using emscripten::val;

// Where JavaScript writes bulk data before a call.
Buffer<char>& inputBytes();

// A view of the module's memory, which is good until that memory next grows.
template <typename T>
val viewOf(std::span<const T> items) {
  return val(emscripten::typed_memory_view(items.size(), items.data()));
}

inline val viewOf(std::string_view text) {
  return viewOf(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

inline uint32_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

// Keeps the exception in flight for `takeFailure`.
void recordFailure() noexcept;

// No exception may leave the module: it would skip the restoring of the stack pointer. Every binding that
// can throw runs inside this, and tells JavaScript whether to ask for the failure.
template <typename Call>
bool guarded(Call call) noexcept {
  try {
    call();
    return true;
  } catch (...) {
    recordFailure();
    return false;
  }
}

// As `guarded`, for a call that gives a value. Undefined stands for failure.
template <typename Call>
val guardedValue(Call call) noexcept {
  val result;
  guarded([&] { result = call(); });
  return result;
}

}  // namespace scitok::bindings
