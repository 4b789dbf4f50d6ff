#include "splitters/splitters.h"

namespace scitok {
namespace {

class Split final : public Stage {
 public:
  Split(PatternPtr pattern, SplitBehaviour behaviour, bool invert)
      : pattern_(std::move(pattern)), behaviour_(behaviour), invert_(invert) {}

  void apply(const Piece& piece, const Encoder& next, TokenSink& sink) const override {
    Scratch<Span> matches;
    pattern_->findAll(piece.text, matches);

    // Matches and the gaps between them are segments; those that the behaviour joins go on as one piece.
    Span open;
    bool started = false;
    bool afterDelimiter = false;
    const auto add = [&](Span segment, bool isMatch) {
      const bool delimiter = isMatch != invert_;
      if (!started || !joins(afterDelimiter, delimiter)) {
        encodePart(next, piece, open.start, open.end, sink);
        open.start = delimiter && behaviour_ == SplitBehaviour::kRemoved ? segment.end : segment.start;
      }
      open.end = segment.end;
      started = true;
      afterDelimiter = delimiter;
    };
    for (const Span match : matches) {
      if (open.end < match.start) add({open.end, match.start}, false);
      add(match, true);
    }
    if (open.end < piece.size()) add(spanOf(open.end, piece.size()), false);
    encodePart(next, piece, open.start, open.end, sink);
  }

 private:
  [[nodiscard]] bool joins(bool leftIsDelimiter, bool rightIsDelimiter) const {
    if (behaviour_ <= SplitBehaviour::kIsolated) return false;
    if (behaviour_ == SplitBehaviour::kContiguous) return leftIsDelimiter == rightIsDelimiter;
    if (behaviour_ == SplitBehaviour::kMergedWithNext) return leftIsDelimiter && !rightIsDelimiter;
    return rightIsDelimiter && !leftIsDelimiter;
  }

  PatternPtr pattern_;
  SplitBehaviour behaviour_;
  bool invert_;
};

}  // namespace

StagePtr makeSplit(PatternPtr pattern, SplitBehaviour behaviour, bool invert) {
  return std::make_unique<Split>(std::move(pattern), behaviour, invert);
}

}  // namespace scitok
