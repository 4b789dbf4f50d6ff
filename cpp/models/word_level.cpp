#include "models/models.h"

namespace scitok {
namespace {

class WordLevel final : public Encoder {
 public:
  WordLevel(TokenMap tokens, Id unknown) : tokens_(std::move(tokens)), unknown_(unknown) {
    singleBytes_.fill(kNoId);
    for (const Token token : tokens_) {
      if (token.text.size() == 1) singleBytes_[byteAt(token.text, 0)] = token.id;
    }
  }

  void encode(const Piece& piece, TokenSink& sink) const override {
    const Id id = piece.size() == 1 ? singleBytes_[byteAt(piece.text, 0)] : tokens_.find(piece.text);
    pushOrUnknown(sink, id, unknown_, piece.span());
  }

 private:
  TokenMap tokens_;
  Id unknown_;
  std::array<Id, 256> singleBytes_{};  // nine in ten pieces of a SMILES
};

}  // namespace

EncoderPtr makeWordLevel(TokenMap tokens, Id unknown) {
  return std::make_unique<WordLevel>(std::move(tokens), unknown);
}

}  // namespace scitok
