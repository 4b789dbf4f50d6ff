#include "splitters/splitters.h"
#include "text/utf8.h"

namespace scitok {
namespace {

class FixedLength final : public Stage {
 public:
  explicit FixedLength(size_t characters) : characters_(characters) {}

  void apply(const Piece& piece, const Encoder& next, TokenSink& sink) const override {
    for (size_t at = 0, end = 0; at < piece.size(); at = end) {
      end = utf8::advance(piece.text, at, characters_);
      next.encode(piece.part(at, end), sink);
    }
  }

 private:
  size_t characters_;
};

}  // namespace

StagePtr makeFixedLength(size_t characters) { return std::make_unique<FixedLength>(characters); }

}  // namespace scitok
