#include "core/utf8.h"
#include "decoders/decoder.h"

namespace scitok {
namespace {

bool isWindow(Id id, const Vocabulary& vocabulary) { return id != kNoId && !vocabulary.isSpecial(id); }

class KmerDecoder final : public Decoder {
 public:
  KmerDecoder(size_t k, std::optional<size_t> stride) : k_(k), stride_(stride) {}

  [[nodiscard]] std::string decode(std::span<const Id> ids, const Vocabulary& vocabulary,
                                   std::string_view /*space*/) const override {
    const size_t stride = stride_ ? *stride_ : strideOf(ids, vocabulary);
    std::string text;
    size_t written = 0;  // how much of the next window is already there
    for (const Id id : ids) {
      if (isWindow(id, vocabulary)) {
        const std::string_view window = vocabulary.textOf(id);
        text += window.substr(utf8::advance(window, 0, written));
        written = k_;
      } else if (id != kNoId) {
        text += vocabulary.textOf(id);
      }
      written -= std::min(written, stride);
    }
    return text;
  }

 private:
  [[nodiscard]] size_t strideOf(std::span<const Id> ids, const Vocabulary& vocabulary) const {
    for (size_t i = 1; i < ids.size(); ++i) {
      if (!isWindow(ids[i - 1], vocabulary) || !isWindow(ids[i], vocabulary)) continue;
      const std::string_view left = vocabulary.textOf(ids[i - 1]);
      if (left.size() != k_ || !vocabulary.textOf(ids[i]).starts_with(left.substr(1))) return k_;
    }
    return 1;
  }

  size_t k_;
  std::optional<size_t> stride_;
};

}  // namespace

DecoderPtr makeKmerDecoder(size_t k, std::optional<size_t> stride) {
  return std::make_unique<KmerDecoder>(k, stride);
}

}  // namespace scitok
