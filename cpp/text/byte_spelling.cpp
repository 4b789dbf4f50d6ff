#include "text/byte_spelling.h"

#include <array>
#include <charconv>

#include "core/utf8.h"

namespace scitok {
namespace {

// Printable Latin-1 bytes stand for themselves; the other 68 take the code points from 256 on.
struct ByteLevelAlphabet {
  ByteLevelAlphabet() {
    bytes.fill(-1);
    char32_t spare = 256;
    for (char32_t byte = 0; byte < 256; ++byte) {
      const bool printable = (byte > ' ' && byte < 127) || (byte > 160 && byte != 173);
      const char32_t code = printable ? byte : spare++;
      utf8::append(chars[byte], code);
      bytes[code] = static_cast<int16_t>(byte);
    }
  }

  std::array<std::string, 256> chars;
  std::array<int16_t, 256 + 68> bytes{};
};

const ByteLevelAlphabet& alphabet() {
  static const ByteLevelAlphabet instance;
  return instance;
}

}  // namespace

std::string_view byteLevelChar(uint8_t byte) { return alphabet().chars[byte]; }

std::optional<std::string> byteLevelBytes(std::string_view token) {
  const auto& table = alphabet().bytes;
  std::string bytes;
  for (size_t at = 0; at < token.size(); at += utf8::sizeAt(token, at)) {
    const char32_t code = utf8::charAt(token, at).code;
    if (code >= table.size() || table[code] < 0) return std::nullopt;
    bytes += static_cast<char>(table[code]);
  }
  return bytes;
}

std::string fallbackToken(uint8_t byte) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  return {'<', '0', 'x', kDigits[byte / 16], kDigits[byte % 16], '>'};
}

std::optional<uint8_t> fallbackByte(std::string_view token) {
  if (token.size() != 6 || !token.starts_with("<0x") || token.back() != '>') return std::nullopt;
  uint8_t byte = 0;
  if (std::from_chars(&token[3], &token[5], byte, 16).ptr != &token[5]) return std::nullopt;
  return byte;
}

}  // namespace scitok
