#include <algorithm>

#include <cmath>
#include <limits>

#include "core/trie.h"
#include "core/utf8.h"
#include "models/models.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

// The best tokenization of a prefix, by its last token.
struct Path {
  double score = 0;
  Id id = kNoId;
  uint32_t size = 0;  // 0 while no path ends here
};

class Unigram final : public Encoder {
 public:
  Unigram(const TokenMap& tokens, std::vector<double> scores, Id unknown, bool byteFallback,
          bool followsSentencePiece)
      : tokens_(tokens),
        trie_(tokens),
        scores_(std::move(scores)),
        unknown_(unknown),
        followsSentencePiece_(followsSentencePiece) {
    constexpr double kUnknownPenalty = 10;
    double lowest = std::numeric_limits<double>::max();
    for (const double score : scores_) lowest = score < lowest ? score : lowest;
    unknownScore_ = rounded(lowest - kUnknownPenalty);
    for (size_t byte = 0; byte < bytes_.size(); ++byte)
      bytes_[byte] = byteFallback ? tokens.find(fallbackToken(byte)) : kNoId;
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    Scratch<Path> paths;
    findPaths(segment.text, paths);
    Scratch<uint32_t> ends;
    for (uint32_t end = segment.size(); end > 0; end -= paths[end].size) ends.push(end);

    for (size_t left = ends.size(), start = 0; left > 0; start = ends[left]) {
      const Id id = paths[ends[--left]].id;
      if (id != unknown_) {
        sink.push(id, segment.span(start, ends[left]));
        continue;
      }
      while (left > 0 && paths[ends[left - 1]].id == unknown_) --left;
      encodeUnknownRun(segment.part(start, ends[left]), sink);
    }
  }

 private:
  [[nodiscard]] double rounded(double score) const {
    return followsSentencePiece_ ? static_cast<float>(score) : score;
  }

  // Viterbi. Of equal scores the first found stays, as in Hugging Face's library.
  void findPaths(std::string_view text, Buffer<Path>& paths) const {
    paths.assign(text.size() + 1, {});
    for (size_t start = 0; start < text.size(); start += utf8::sizeAt(text, start)) {
      const auto offer = [&](Id id, uint32_t size, double score) {
        Path& best = paths[start + size];
        score += paths[start].score;
        if (id == unknown_) score = rounded(score);
        if (best.size == 0 || score > best.score) best = {rounded(score), id, size};
      };
      const uint32_t charSize = utf8::sizeAt(text, start);
      bool charIsToken = false;
      Trie::Node node = Trie::kRoot;
      for (uint32_t size = 1; start + size <= text.size(); ++size) {
        node = trie_.step(node, byteAt(text, start + size - 1));
        if (node == Trie::kNone) break;
        const Id id = trie_.idAt(node);
        if (id == kNoId || std::isnan(scores_[id])) continue;
        offer(id, size, scores_[id]);
        charIsToken |= size == charSize;
      }
      if (!charIsToken) offer(unknown_, charSize, unknownScore_);
    }
  }

  void encodeUnknownRun(const Segment& run, TokenSink& sink) const {
    if (const Id id = tokens_.find(run.text); id != kNoId) return sink.push(id, run.span());
    if (std::ranges::any_of(run.text, [&](uint8_t byte) { return bytes_[byte] == kNoId; })) {
      return pushUnknown(sink, unknown_, run.span());
    }
    for (size_t at = 0; at < run.size(); ++at) sink.push(bytes_[byteAt(run.text, at)], run.span(at, at + 1));
  }

  const TokenMap& tokens_;
  Trie trie_;
  std::vector<double> scores_;
  Id unknown_;
  bool followsSentencePiece_;
  double unknownScore_ = 0;
  std::array<Id, 256> bytes_{};
};

}  // namespace

EncoderPtr makeUnigram(const TokenMap& tokens, std::vector<double> scores, Id unknown, bool byteFallback,
                       bool followsSentencePiece) {
  return std::make_unique<Unigram>(tokens, std::move(scores), unknown, byteFallback, followsSentencePiece);
}

}  // namespace scitok
