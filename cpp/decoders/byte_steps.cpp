#include "core/utf8.h"
#include "decoders/steps.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

// Where a character starts that still lacks bytes, or else the end.
size_t startOfCutCharacter(std::string_view bytes) {
  if (bytes.empty()) return 0;
  const size_t last = utf8::startOf(bytes, bytes.size() - 1);
  return byteAt(bytes, last) >= 0xC0 && last + utf8::sizeAt(bytes, last) > bytes.size() ? last : bytes.size();
}

}  // namespace

DecodeStep decodeByteLevel() {
  auto run = [bytes = std::string()](const TokenBatch& in, StringList& out) mutable {
    for (size_t i = 0; i < in.tokens.size(); ++i) {
      const std::optional<std::string> spelled = byteLevelBytes(in.tokens[i]);
      bytes += spelled ? std::string_view(*spelled) : in.tokens[i];
    }
    const size_t end = in.isLast ? bytes.size() : startOfCutCharacter(bytes);
    out.add(utf8::repair(slice(bytes, 0, end)));
    bytes.erase(0, end);
  };
  return {.run = run, .fuses = true};
}

// One broken character turns each byte of its run into U+FFFD, so a run is held until it ends.
DecodeStep decodeByteFallback() {
  return {[run = std::string()](const TokenBatch& in, StringList& out) mutable {
    const auto release = [&] {
      if (!utf8::isValid(run)) {
        for (size_t i = 0; i < run.size(); ++i) out.add(utf8::kReplacement);
      } else if (!run.empty()) {
        out.add(run);
      }
      run.clear();
    };
    for (size_t i = 0; i < in.tokens.size(); ++i) {
      if (const std::optional<uint8_t> byte = fallbackByte(in.tokens[i])) {
        run += static_cast<char>(*byte);
      } else {
        release();
        out.add(in.tokens[i]);
      }
    }
    if (in.isLast) release();
  }};
}

}  // namespace scitok
