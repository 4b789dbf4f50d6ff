#pragma once

#include <emscripten/em_macros.h>

#include "core/buffer.h"

// A tokenizer's calls pass only numbers and addresses, so they are plain exports and imports. That spares
// each call a wrapper, and scitok/builtin all of embind. scripts/boundary.js writes their types for
// TypeScript.
#define SCITOK_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE
#define SCITOK_IMPORT(name) extern "C" __attribute__((import_name(#name)))

namespace scitok::bindings {

// Where JavaScript writes bulk data before a call.
Buffer<char>& inputBytes();

// For a call into JavaScript that could not go on.
[[noreturn]] void failInHost();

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

// As `guarded`, for a call that gives a value. An empty value, such as null, stands for failure.
template <typename Call>
auto guardedValue(Call call) noexcept {
  decltype(call()) result{};
  guarded([&] { result = call(); });
  return result;
}

}  // namespace scitok::bindings
