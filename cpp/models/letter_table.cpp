#include "core/error.h"
#include "core/utf8.h"
#include "models/models.h"

namespace scitok {
namespace {

class LetterTable final : public Encoder {
 public:
  explicit LetterTable(EncoderPtr encoder) : encoder_(std::move(encoder)), kernel_(idsOfLetters(*encoder_)) {}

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
  EncoderPtr encoder_;
  ByteKernel kernel_;
};

void learn(const Encoder& encoder, char letter, ByteKernel& kernel) {
  TokenSink sink;
  sink.keepsOffsets = true;
  sink.addsSpecialTokens = false;
  try {
    encoder.encode({{&letter, 1}}, sink);
  } catch (const Error&) {
    return;
  }
  if (sink.ids.size() == 1 && sink.lossy.empty() && sink.notices.empty()) kernel.set(letter, sink.ids[0]);
}

}  // namespace

ByteKernel idsOfLetters(const Encoder& encoder) {
  ByteKernel kernel;
  for (char capital = 'A'; capital <= 'Z'; ++capital) {
    learn(encoder, capital, kernel);
    learn(encoder, static_cast<char>(capital | 0x20), kernel);
  }
  return kernel;
}

EncoderPtr withLetterTable(EncoderPtr encoder) { return std::make_unique<LetterTable>(std::move(encoder)); }

}  // namespace scitok
