#include "models/models.h"

namespace scitok {
namespace {

class WordLevel final : public Encoder {
 public:
  WordLevel(TokenMap tokens, Id unknown, EncoderPtr otherwise)
      : tokens_(std::move(tokens)), unknown_(unknown), otherwise_(std::move(otherwise)) {
    singleBytes_.fill(kNoId);
    for (const Token token : tokens_) {
      if (token.text.size() == 1) singleBytes_[byteAt(token.text, 0)] = token.id;
    }
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    const Id id = segment.size() == 1 ? singleBytes_[byteAt(segment.text, 0)] : tokens_.find(segment.text);
    if (id == kNoId && otherwise_) return otherwise_->encode(segment, sink);
    pushOrUnknown(sink, id, unknown_, segment.span());
  }

  void encodeWords(const Segment& segment, std::span<const Span> words, TokenSink& sink) const override {
    if (sink.keepsOffsets) return Encoder::encodeWords(segment, words, sink);
    const std::string_view text = segment.text;
    for (size_t done = 0; done < words.size();) {
      Id* const ids = sink.ids.room(words.size() - done);
      size_t count = 0;
      for (const Span word : words.subspan(done)) {
        const Id id = word.size() == 1 ? singleBytes_[byteAt(text, word.start)] : kNoId;
        if (id == kNoId) break;
        ids[count++] = id;
      }
      sink.ids.advance(count);
      done += count;
      if (done == words.size()) break;
      encodePart(*this, segment, words[done].start, words[done].end, sink);
      ++done;
    }
  }

 private:
  TokenMap tokens_;
  Id unknown_;
  EncoderPtr otherwise_;
  std::array<Id, 256> singleBytes_{};  // nine in ten segments of a SMILES
};

}  // namespace

EncoderPtr makeWordLevel(TokenMap tokens, Id unknown, EncoderPtr otherwise) {
  return std::make_unique<WordLevel>(std::move(tokens), unknown, std::move(otherwise));
}

}  // namespace scitok
