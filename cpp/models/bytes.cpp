#include "core/utf8.h"
#include "kernels/byte_kernel.h"
#include "models/models.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

class ByteModel final : public Encoder {
 public:
  ByteModel(const TokenMap& tokens, Id substitute, std::string_view refused)
      : cause_(substitute == kNoId ? NoticeCause::kNotSequence : NoticeCause::kUnspecified) {
    for (size_t byte = 0; byte < ids_.size(); ++byte) {
      const Id id = tokens.find(byte < 128 ? std::string(1, static_cast<char>(byte)) : fallbackToken(byte));
      ids_[byte] = id != kNoId ? id : substitute;
      const bool isNumbering = substitute == kNoId && byte >= '0' && byte <= '9';
      if (id != kNoId && byte > ' ' && byte < 127 && !isNumbering) kernel_.set(byte, id);
    }
    for (const uint8_t byte : refused) ids_[byte] = kNoId;
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    for (size_t at = 0; at < text.size();) {
      if (kernel_.idOf(text[at]) != kNoId) {
        const size_t count = kernel_.run(text.substr(at), sink.ids.room(text.size() - at));
        sink.acceptRun(count, segment.span(at, at + 1), 1);
        at += count;
        continue;
      }
      const Span character = segment.span(at, at + utf8::sizeAt(text, at));
      sink.report(NoticeCode::kReplaced, character, cause_);
      for (size_t left = character.size(); left > 0; --left)
        pushOrUnknown(sink, ids_[byteAt(text, at++)], kNoId, character);
    }
  }

 private:
  NoticeCause cause_;
  ByteKernel kernel_;  // the bytes that need no notice
  std::array<Id, 256> ids_{};
};

}  // namespace

EncoderPtr makeByteModel(const TokenMap& tokens, Id substitute, std::string_view refused) {
  return std::make_unique<ByteModel>(tokens, substitute, refused);
}

}  // namespace scitok
