#include "splitters/splitters.h"
#include "text/unicode.h"

namespace scitok {
namespace {

class StretchOpener final : public Stage {
 public:
  explicit StretchOpener(Id opener) : opener_(opener) {}

  void apply(const Piece& piece, const Encoder& next, TokenSink& sink) const override {
    if (sink.addsSpecialTokens) {
      sink.push(opener_, piece.span(0, 0));
      if (piece.head == 0) sink.mark(NoticeCode::kExtraSpecial, piece.span(0, 0));
    }
    const Span kept = unicode::trim(piece.text, unicode::isPythonSpace);
    encodePart(next, piece, kept.start, kept.end, sink);
  }

 private:
  Id opener_;
};

}  // namespace

StagePtr makeStretchOpener(Id opener) { return std::make_unique<StretchOpener>(opener); }

}  // namespace scitok
