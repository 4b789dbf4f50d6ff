#include "core/utf8.h"
#include "kernels/byte_kernel.h"
#include "models/kmer_run.h"
#include "models/models.h"

namespace scitok {
namespace {

class CharacterModel final : public Encoder {
 public:
  CharacterModel(TokenMap tokens, Id unknown, unicode::Predicate isSkipped)
      : tokens_(std::move(tokens)), unknown_(unknown), isSkipped_(isSkipped) {
    for (const Token token : tokens_) {
      if (token.text.size() == 1 && !skips(token.text[0])) kernel_.set(token.text[0], token.id);
    }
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
      const utf8::Char next = utf8::charAt(text, at);
      const size_t start = std::exchange(at, at + next.size);
      if (skips(next.code)) continue;
      if (next.size == 1) {
        at = pushUnknownWindows(segment, start, 1, 1, unknown_, sink);
      } else {
        pushOrUnknown(sink, tokens_.find(slice(text, start, at)), unknown_, segment.span(start, at));
      }
    }
  }

 private:
  [[nodiscard]] bool skips(char32_t code) const { return isSkipped_ != nullptr && isSkipped_(code); }

  TokenMap tokens_;
  Id unknown_;
  unicode::Predicate isSkipped_;
  ByteKernel kernel_;
};

}  // namespace

EncoderPtr makeCharacterModel(TokenMap tokens, Id unknown, unicode::Predicate isSkipped) {
  return std::make_unique<CharacterModel>(std::move(tokens), unknown, isSkipped);
}

}  // namespace scitok
