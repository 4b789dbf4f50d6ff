#pragma once

#include <random>
#include <string>
#include <string_view>

namespace scitok::testing {

// Seeded, and without the standard distributions, whose results differ between libraries.
class Random {
 public:
  size_t below(size_t limit) { return engine_() % limit; }
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  std::string text(std::string_view letters, size_t size) {
    std::string text(size, ' ');
    for (char& letter : text) letter = letters[below(letters.size())];
    return text;
  }

  std::string bytes(size_t size, size_t limit) {
    std::string bytes(size, ' ');
    for (char& byte : bytes) byte = static_cast<char>(below(limit));
    return bytes;
  }

 private:
  std::mt19937_64 engine_{1};
};

}  // namespace scitok::testing
