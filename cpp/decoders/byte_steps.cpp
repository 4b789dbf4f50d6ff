#include "core/utf8.h"
#include "decoders/steps.h"
#include "text/byte_spelling.h"

namespace scitok {

DecodeStep decodeByteLevel() {
  return [](const StringList& tokens, std::string_view /*space*/, StringList& out) {
    std::string bytes;
    for (size_t i = 0; i < tokens.size(); ++i) {
      const std::optional<std::string> spelled = byteLevelBytes(tokens[i]);
      bytes += spelled ? std::string_view(*spelled) : tokens[i];
    }
    out.add(utf8::repair(bytes));
  };
}

DecodeStep decodeByteFallback() {
  return [](const StringList& tokens, std::string_view /*space*/, StringList& out) {
    std::string run;
    const auto flush = [&] {
      if (!utf8::isValid(run)) {
        for (size_t i = 0; i < run.size(); ++i) out.add(utf8::kReplacement);
      } else if (!run.empty()) {
        out.add(run);
      }
      run.clear();
    };
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (const std::optional<uint8_t> byte = fallbackByte(tokens[i])) {
        run += static_cast<char>(*byte);
      } else {
        flush();
        out.add(tokens[i]);
      }
    }
    flush();
  };
}

}  // namespace scitok
