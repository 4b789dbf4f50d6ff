#include "normalizers/normalizers.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

class ByteLevel final : public Normalizer {
  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0; at < text.size(); ++at) {
      const std::string_view spelled = byteLevelChar(byteAt(text, at));
      if (spelled.size() > 1) rewrite.replace(at, at + 1, spelled);
    }
  }
};

}  // namespace

NormalizerPtr makeByteLevel() { return std::make_unique<ByteLevel>(); }

}  // namespace scitok
