// The linker sends two calls of the JSON library here. The C library's own functions would add their 128-bit
// arithmetic to the module.
#include <emscripten/em_js.h>

#include <cstdarg>
#include <cstring>
#include <string_view>

// clang-format off
EM_JS(double, parseNumber, (const char* text), { return Number(UTF8ToString(text)); })
// clang-format on

// The library has checked the syntax, and passes the number alone. JavaScript rounds the same way.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name
extern "C" double __wrap_strtod(char* text, char** end) {
  if (end != nullptr) *end = text + std::strlen(text);
  return parseNumber(text);
}

// The library spells a control character so in an error. Any other use is a mistake, and must not go unseen.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name
extern "C" int __wrap_snprintf(char* out, size_t /*size*/, const char* format, ...) {
  if (std::string_view(format) != "<U+%.4X>") __builtin_trap();
  std::va_list arguments;
  va_start(arguments, format);
  const unsigned code = va_arg(arguments, unsigned);
  va_end(arguments);
  std::memcpy(out, "<U+0000>", sizeof "<U+0000>");
  for (const int digit : {0, 1}) out[6 - digit] = "0123456789ABCDEF"[(code >> (4 * digit)) % 16];
  return 8;
}
