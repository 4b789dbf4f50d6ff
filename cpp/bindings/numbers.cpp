// The JSON library reads a fraction with `strtod`, and the linker sends that call here. JavaScript rounds the
// same way, and the C library's own would add its 128-bit arithmetic to the module: 7 KB gzipped.
#include <emscripten/em_js.h>

#include <cstring>

// clang-format off
EM_JS(double, parseNumber, (const char* text), { return Number(UTF8ToString(text)); })
// clang-format on

// The library has checked the syntax, and passes the number alone.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name
extern "C" double __wrap_strtod(char* text, char** end) {
  if (end != nullptr) *end = text + std::strlen(text);
  return parseNumber(text);
}
