#include "splitters/splitters.h"

namespace scitok {
namespace {

bool covers(std::span<const Span> words, std::string_view text) {
  size_t covered = 0;
  for (const Span word : words) covered += word.size();
  return covered == text.size();
}

void skipGaps(std::string_view text, std::span<const Span> words, TokenSink& sink) {
  size_t end = 0;
  for (const Span word : words) sink.skip(slice(text, std::exchange(end, word.end), word.start));
  sink.skip(text.substr(end));
}

class Split final : public Stage {
 public:
  Split(PatternPtr pattern, SplitBehaviour behaviour, bool invert)
      : pattern_(std::move(pattern)), behaviour_(behaviour), invert_(invert) {}

  void apply(const Segment& segment, const Encoder& next, TokenSink& sink) const override {
    Scratch<Span> matches;
    const Gaps gaps = pattern_->findAll(segment.text, matches);
    const bool keepsMatches = behaviour_ == SplitBehaviour::kRemoved && invert_;
    if ((keepsMatches || behaviour_ == SplitBehaviour::kIsolated) &&
        (gaps == Gaps::kNone || covers(matches.from(0), segment.text)))
      return next.encodeWords(segment, matches.from(0), sink);
    if (keepsMatches) return encodeWords(segment, matches.from(0), next, sink);

    // Matches and the gaps between them are runs; those that the behaviour joins go on as one word.
    Scratch<Span> words;
    Span open;
    bool started = false;
    bool afterDelimiter = false;
    const auto add = [&](Span run, bool isMatch) {
      const bool delimiter = isMatch != invert_;
      if (!started || !joins(afterDelimiter, delimiter)) {
        if (!open.empty()) words.push(open);
        open.start = delimiter && behaviour_ == SplitBehaviour::kRemoved ? run.end : run.start;
      }
      open.end = run.end;
      started = true;
      afterDelimiter = delimiter;
    };
    for (const Span match : matches) {
      if (open.end < match.start) add({open.end, match.start}, false);
      add(match, true);
    }
    if (open.end < segment.size()) add(spanOf(open.end, segment.size()), false);
    words.push(open);
    encodeWords(segment, words.from(0), next, sink);
  }

 private:
  void encodeWords(const Segment& segment, std::span<const Span> words, const Encoder& next,
                   TokenSink& sink) const {
    if (behaviour_ == SplitBehaviour::kRemoved) skipGaps(segment.text, words, sink);
    next.encodeWords(segment, words, sink);
  }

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
