#include "models/prose_bytes.h"

#include "models/models.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

class ProseBytes final : public Encoder {
 public:
  explicit ProseBytes(const TokenMap& tokens) {
    for (size_t byte = 0; byte < ids_.size(); ++byte) {
      const Id id = byte < 128 ? tokens.find(std::string(1, static_cast<char>(byte))) : kNoId;
      ids_[byte] = id != kNoId ? id : tokens.find(fallbackToken(byte));
    }
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    Id* const ids = sink.ids.room(segment.size());
    size_t at = 0;
    for (const uint8_t byte : segment.text) {
      ids[at] = ids_[byte];
      if (ids[at] == kNoId) pushUnknown(sink, kNoId, segment.span(at, at + 1));
      ++at;
    }
    sink.acceptRun(at, segment.span(0, 1), 1);
  }

 private:
  std::array<Id, 256> ids_{};
};

}  // namespace

EncoderPtr makeProseBytes(const TokenMap& tokens) { return std::make_unique<ProseBytes>(tokens); }

}  // namespace scitok
