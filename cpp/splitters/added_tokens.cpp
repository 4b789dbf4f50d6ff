#include "core/trie.h"
#include "core/utf8.h"
#include "splitters/splitters.h"
#include "text/byte_set.h"
#include "text/unicode.h"

namespace scitok {
namespace {

TokenMap indicesOf(const std::vector<AddedToken>& tokens) {
  TokenMap indices;
  for (size_t i = tokens.size(); i-- > 0;) indices.set(tokens[i].content, static_cast<Id>(i));
  return indices;
}

bool standsAlone(std::string_view text, size_t start, size_t end) {
  return (start == 0 || !unicode::is(utf8::charBefore(text, start).code, unicode::kWord)) &&
         (end == text.size() || !unicode::is(utf8::charAt(text, end).code, unicode::kWord));
}

// Takes the leftmost match, and of those the longest.
class AddedTokens final : public Stage {
 public:
  explicit AddedTokens(std::vector<AddedToken> tokens)
      : tokens_(std::move(tokens)), indices_(indicesOf(tokens_)) {
    for (const AddedToken& token : tokens_) {
      if (!token.content.empty()) firstBytes_.add(token.content.front());
    }
  }

  void apply(const Segment& segment, const Encoder& next, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    size_t done = 0;
    for (size_t at = 0; (at = firstBytes_.find(text, at)) < text.size();) {
      const Trie::Match match = indices_.longest(text.substr(at));
      if (match.id == kNoId) {
        ++at;
        continue;
      }
      const AddedToken& token = tokens_[match.id];
      size_t start = at;
      at += match.size;
      if (token.singleWord && !standsAlone(text, start, at)) continue;

      const unicode::Predicate isSpace = token.stripsAsPython ? unicode::isPythonSpace : unicode::isSpace;
      // A token of white space can be found again inside what its neighbour stripped.
      if (token.stripsLeft && start > done)
        start = done + unicode::skipBack(text.substr(done), start - done, isSpace);
      size_t end = at;
      if (token.stripsRight) end = unicode::skip(text, std::max(at, done), isSpace);
      if (token.stripsLeft && end <= done) continue;
      encodePart(next, segment, done, start, sink);
      sink.push(token.id, segment.span(start, end));
      done = end;
    }
    encodePart(next, segment, done, text.size(), sink);
  }

 private:
  std::vector<AddedToken> tokens_;
  Trie indices_;
  ByteSet firstBytes_;
};

}  // namespace

StagePtr makeAddedTokens(std::vector<AddedToken> tokens) {
  if (tokens.empty()) return nullptr;
  return std::make_unique<AddedTokens>(std::move(tokens));
}

}  // namespace scitok
