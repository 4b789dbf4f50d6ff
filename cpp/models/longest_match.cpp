#include "core/trie.h"
#include "core/utf8.h"
#include "kernels/byte_kernel.h"
#include "models/kmer_run.h"
#include "models/models.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

// A kernel for the k-mers, if the vocabulary has them all and no longer token begins with one.
[[gnu::cold]] std::optional<KmerKernel> longestKmers(const TokenMap& tokens) {
  for (size_t k = KmerKernel::kLongest; k > 1; --k) {
    std::optional<KmerKernel> kernel = KmerKernel::over(tokens, k);
    if (!kernel) continue;
    for (const Token token : tokens) {
      if (token.text.size() > k && kernel->isKmer(token.text.substr(0, k))) return std::nullopt;
    }
    return kernel;
  }
  return std::nullopt;
}

class LongestMatch final : public Encoder {
 public:
  [[gnu::cold]] LongestMatch(TokenMap tokens, Id unknown)
      : tokens_(std::move(tokens)), trie_(tokens_), kmers_(longestKmers(tokens_)), unknown_(unknown) {
    for (const Token token : tokens_) {
      if (token.text.size() == 1 && trie_.isLeaf(trie_.walk(token.text))) bytes_.set(token.text[0], token.id);
      if (!token.text.empty()) firstBytes_.add(token.text[0]);
    }
    maySeparate_.addRange(0, ' ');
    maySeparate_.add(128);
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    for (size_t at = 0; (at = runKernels(segment, at, sink)) < text.size();) {
      const size_t start = at;
      Trie::Match match;
      while (at < text.size() && (match = matchAt(text.substr(at))).size == 0)
        at = firstBytes_.find(text, at + utf8::sizeAt(text, at));
      if (start < at) encodeUnmatched(segment.part(start, at), sink);
      if (match.id != kNoId) {
        sink.push(match.id, segment.span(at, at + match.size));
      } else {
        encodeUnmatched(segment.part(at, at + match.size), sink);
      }
      at += match.size;
    }
  }

 private:
  size_t runKernels(const Segment& segment, size_t at, TokenSink& sink) const {
    if (at == segment.size()) return at;
    if (kmers_) at = pushKmers(kmers_, segment, at, kmers_->k(), sink);
    if (at == segment.size() || bytes_.idOf(segment.text[at]) == kNoId) return at;
    const size_t count = bytes_.run(segment.text.substr(at), sink.ids.room(segment.size() - at));
    sink.acceptRun(count, segment.span(at, at + 1), 1);
    return at + count;
  }

  [[nodiscard]] Trie::Match matchAt(std::string_view text) const {
    if (trie_.step(Trie::kRoot, text[0]) == Trie::kNone) return {};
    const Trie::Match match = trie_.longest(text);
    return match.id != kNoId ? match : Trie::Match{kNoId, mistakenMatch(text)};
  }

  // transformers' Trie has a flaw that the ids of its models share. When a token begun here breaks off at
  // the very character before which a token inside it ends, that character is overlooked: with "a" in the
  // vocabulary, "<ma?sk>" is cut out as if it were "<mask>". Returns the size of such a cut, or 0.
  [[nodiscard]] uint32_t mistakenMatch(std::string_view text) const {
    size_t broken = 0;
    for (Trie::Node node = Trie::kRoot; broken < text.size(); ++broken) {
      node = trie_.step(node, text[broken]);
      if (node == Trie::kNone) break;
    }
    if (broken < 2 || broken == text.size()) return 0;
    broken = utf8::startOf(text, broken);
    const size_t resumed = broken + utf8::sizeAt(text, broken);
    const Trie::Match rest = trie_.longest(text.substr(resumed), trie_.walk(text.substr(0, broken)));
    if (rest.id == kNoId) return 0;

    bool endsThere = false;
    for (size_t inner = 1; inner < broken; ++inner) {
      if (trie_.longest(slice(text, inner, broken - 1)).id != kNoId) return 0;
      endsThere |= trie_.longest(slice(text, inner, broken)).id != kNoId;
    }
    return endsThere ? resumed + rest.size : 0;
  }

  void encodeUnmatched(const Segment& segment, TokenSink& sink) const {
    const std::string_view text = segment.text;
    for (size_t at = 0, end = 0; (at = unicode::skip(text, end, unicode::isPythonSpace)) < text.size();) {
      end = unicode::skip(text, maySeparate_.find(text, at),
                          [](char32_t code) { return !unicode::isPythonSpace(code); });
      const Id id = firstBytes_.has(text[at]) ? tokens_.find(slice(text, at, end)) : kNoId;
      pushOrUnknown(sink, id, unknown_, segment.span(at, end));
    }
  }

  TokenMap tokens_;
  Trie trie_;
  std::optional<KmerKernel> kmers_;
  ByteKernel bytes_;  // single letters that begin no longer token
  ByteSet firstBytes_;
  ByteSet maySeparate_;  // a superset of the first bytes of white space
  Id unknown_;
};

}  // namespace

[[gnu::cold]] EncoderPtr makeLongestMatch(TokenMap tokens, Id unknown) {
  return std::make_unique<LongestMatch>(std::move(tokens), unknown);
}

}  // namespace scitok
