#include "core/trie.h"
#include "core/utf8.h"
#include "models/models.h"

namespace scitok {
namespace {

class WordPiece final : public Encoder {
 public:
  WordPiece(const TokenMap& tokens, Id unknown, std::string_view prefix, size_t longestWord)
      : trie_(tokens), continuation_(trie_.walk(prefix)), unknown_(unknown), longestWord_(longestWord) {}

  void encode(const Segment& word, TokenSink& sink) const override {
    const size_t first = sink.ids.size();
    const bool tooLong = word.size() > longestWord_ && utf8::length(word.text) > longestWord_;
    if (!tooLong && spell(word, sink)) return;
    sink.keepFirst(first);
    pushUnknown(sink, unknown_, word.span());
  }

 private:
  bool spell(const Segment& word, TokenSink& sink) const {
    Trie::Node from = Trie::kRoot;
    for (size_t at = 0; at < word.size(); from = continuation_) {
      const Trie::Match match =
          from == Trie::kNone ? Trie::Match{} : trie_.longest(word.text.substr(at), from);
      if (match.id == kNoId) return false;
      sink.push(match.id, word.span(at, at + match.size));
      at += match.size;
    }
    return true;
  }

  Trie trie_;
  Trie::Node continuation_;  // where the tokens that continue a word branch off
  Id unknown_;
  size_t longestWord_;
};

}  // namespace

EncoderPtr makeWordPiece(const TokenMap& tokens, Id unknown, std::string_view prefix, size_t longestWord) {
  return std::make_unique<WordPiece>(tokens, unknown, prefix, longestWord);
}

}  // namespace scitok
