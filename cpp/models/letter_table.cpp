#include "core/error.h"
#include "core/utf8.h"
#include "kernels/byte_kernel.h"
#include "models/models.h"

namespace scitok {
namespace {

class LetterTable final : public Encoder {
 public:
  explicit LetterTable(EncoderPtr encoder) : encoder_(std::move(encoder)) {
    for (char capital = 'A'; capital <= 'Z'; ++capital) {
      learn(capital);
      learn(static_cast<char>(capital | 0x20));
    }
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    // Where one other character stands, more will follow, and going back and forth for each would be slow.
    constexpr size_t kStretch = 1024;
    const std::string_view text = segment.text;
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
      const size_t count = kernel_.run(text.substr(at), sink.ids.room(text.size() - at));
      sink.acceptRun(count, segment.span(at, at + 1), 1);
      at += count;
      end = at + kStretch < text.size() ? utf8::startOf(text, at + kStretch) : text.size();
      encodePart(*encoder_, segment, at, end, sink);
    }
  }

 private:
  void learn(char letter) {
    TokenSink sink;
    sink.keepsOffsets = true;
    try {
      encoder_->encode({{&letter, 1}}, sink);
    } catch (const Error&) {
      return;
    }
    if (sink.ids.size() == 1 && sink.lossy.empty() && sink.notices.empty()) kernel_.set(letter, sink.ids[0]);
  }

  EncoderPtr encoder_;
  ByteKernel kernel_;
};

}  // namespace

EncoderPtr withLetterTable(EncoderPtr encoder) { return std::make_unique<LetterTable>(std::move(encoder)); }

}  // namespace scitok
