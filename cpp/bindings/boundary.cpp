#include "bindings/boundary.h"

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

}  // namespace

// Null if memory has run out.
SCITOK_EXPORT const Failure* takeFailure() {
  static Failure failure;
  if (!lastError) return nullptr;
  const Error& error = *lastError;
  failure = {error.code, error.message, error.file, error.offset, error.row, error.isInPair};
  return &failure;
}

// Keeps what is there.
SCITOK_EXPORT char* reserveInput(uint32_t size) {
  return guarded([&] { inputBytes().resize(std::max(size, 1U)); }) ? inputBytes().data() : nullptr;
}

SCITOK_EXPORT void recycleInput() { inputBytes().recycle(); }

Buffer<char>& inputBytes() {
  static Buffer<char> bytes;
  return bytes;
}

void failInHost() { fail(ErrorCode::kLimit, {"JavaScript ran out of memory or stack on this text"}); }

void recordFailure() noexcept {
  try {
    throw;
  } catch (Error& error) {
    lastError = std::move(error);
  } catch (...) {  // std::bad_alloc, or the std::length_error of a container that cannot grow
    lastError.reset();
  }
}

}  // namespace scitok::bindings

// The C++ runtime calls this to end the program. Its own prints the message, and so links printf.
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
