#include "normalizers/normalizers.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

class MarkSpaces final : public Normalizer {
  static constexpr size_t kStretch = 1024;

  void edit(std::string_view text, Rewrite& rewrite) const override {
    // Without offsets, only the first character's place is followed.
    const size_t placed = rewrite.keepsOffsets() ? text.size() : rewrite.source().firstCharacterSize;
    size_t at = 0;
    for (; at < std::min(placed, text.size()); ++at) {
      if (text[at] == ' ') rewrite.replace(at, at + 1, kMetaspace);
    }
    for (; at < text.size(); at += kStretch) markAll(text.substr(at, kStretch), at, rewrite);
  }

  // Where a space stands in prose is a coin toss, so this does not branch on it.
  static void markAll(std::string_view stretch, size_t start, Rewrite& rewrite) {
    constexpr uint32_t kMark = 0x8196E2;  // kMetaspace as a little-endian number
    std::array<char, (3 * kStretch) + 1> marked;
    size_t size = 0;
    for (const uint8_t byte : stretch) {
      const uint32_t bytes = byte == ' ' ? kMark : byte;
      std::memcpy(&marked[size], &bytes, sizeof bytes);
      size += 1 + (2 * (bytes >> 23));
    }
    if (size > stretch.size()) rewrite.replace(start, start + stretch.size(), {marked.data(), size});
  }
};

}  // namespace

NormalizerPtr makeMarkSpaces() { return std::make_unique<MarkSpaces>(); }

}  // namespace scitok
