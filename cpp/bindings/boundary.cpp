#include "bindings/boundary.h"

#include <emscripten/bind.h>

#include "core/error.h"

namespace scitok::bindings {
namespace {

// Empty after running out of memory, which must be reported without allocating.
std::optional<Error> failure;

val takeFailure() {
  if (!failure) return val::null();
  val result = val::object();
  result.set("code", viewOf(nameOf(failure->code)));
  result.set("message", viewOf(failure->message));
  result.set("file", viewOf(failure->file));
  if (failure->offset) result.set("offset", *failure->offset);
  if (failure->row) result.set("row", *failure->row);
  result.set("isInPair", failure->isInPair);
  return result;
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
    failure = std::move(error);
  } catch (...) {  // std::bad_alloc, or the std::length_error of a container that cannot grow
    failure.reset();
  }
}

EMSCRIPTEN_BINDINGS(boundary) {
  emscripten::function("takeFailure", &takeFailure);
  emscripten::function("reserveInput", &reserveInput);
  emscripten::function("recycleInput", &recycleInput);
}

}  // namespace scitok::bindings
