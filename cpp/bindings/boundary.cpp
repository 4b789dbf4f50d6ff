#include "bindings/boundary.h"

#include <emscripten/bind.h>

#include "core/error.h"

namespace scitok::bindings {
namespace {

// Empty after running out of memory, which must be reported without allocating.
std::optional<Error> lastError;

struct Failure {
  ErrorCode code;
  std::string_view message;
  std::string_view file;           // of a model, or empty
  std::optional<uint32_t> offset;  // in the input
  std::optional<uint32_t> row;     // in the batch
  bool isInPair;
};

// Returns its address, or 0 if memory has run out.
uint32_t takeFailure() {
  static Failure failure;
  if (!lastError) return 0;
  const Error& error = *lastError;
  failure = {error.code, error.message, error.file, error.offset, error.row, error.isInPair};
  return addressOf(&failure);
}

// Keeps what is there. Returns the address, or 0 if memory has run out.
uint32_t reserveInput(uint32_t size) {
  return guarded([&] { inputBytes().resize(std::max(size, 1U)); }) ? addressOf(inputBytes().data()) : 0;
}

void recycleInput() { inputBytes().recycle(); }

}  // namespace

Buffer<char>& inputBytes() {
  static Buffer<char> bytes;
  return bytes;
}

void recordFailure() noexcept {
  try {
    throw;
  } catch (Error& error) {
    lastError = std::move(error);
  } catch (...) {  // std::bad_alloc, or the std::length_error of a container that cannot grow
    lastError.reset();
  }
}

EMSCRIPTEN_BINDINGS(boundary) {
  emscripten::function("takeFailure", &takeFailure);
  emscripten::function("reserveInput", &reserveInput);
  emscripten::function("recycleInput", &recycleInput);
}

}  // namespace scitok::bindings

// The C++ runtime calls this to end the program. Its own prints the message, and so links printf.
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }

// embind calls this to name a type that was never bound, which no build that passes its tests has.
extern "C" int siprintf(char* out, const char* /*format*/, ...) { return *out = '\0'; }
