#include "decoders/steps.h"

namespace scitok {
namespace {

class TokenStripper {
 public:
  TokenStripper(std::string content, size_t fromStart, size_t fromEnd)
      : content_(std::move(content)), fromStart_(fromStart), fromEnd_(fromEnd) {}

  void operator()(const TokenBatch& in, StringList& out) {
    for (size_t i = 0; i < in.tokens.size(); ++i) {
      if (!in.areParts) atStart_ = atEnd_ = 0;
      std::string_view text = in.tokens[i];
      for (; atStart_ < fromStart_ && text.starts_with(content_); ++atStart_)
        text.remove_prefix(content_.size());
      if (!text.empty()) atStart_ = fromStart_;

      size_t stripped = 0;
      for (; stripped < fromEnd_ && text.ends_with(content_); ++stripped) text.remove_suffix(content_.size());
      // What came off the end of earlier parts goes back, as far as it is no longer at the end.
      const size_t stillAtEnd = text.empty() ? std::min(atEnd_, fromEnd_ - stripped) : 0;
      for (; atEnd_ > stillAtEnd; --atEnd_) out.add(content_);
      atEnd_ += stripped;
      out.add(text);
    }
  }

 private:
  std::string content_;
  size_t fromStart_;
  size_t fromEnd_;
  // How many it has taken off the current token.
  size_t atStart_ = 0;
  size_t atEnd_ = 0;
};

}  // namespace

DecodeStep replaceInTokens(PatternPtr pattern, std::string content) {
  return {[pattern = std::shared_ptr(std::move(pattern)), content = std::move(content)](const TokenBatch& in,
                                                                                        StringList& out) {
    // This is how Llama's files turn their word marker back into a space.
    const std::string_view replacement = content == " " ? in.space : content;
    Scratch<Span> matches;
    std::string text;
    for (size_t i = 0; i < in.tokens.size(); ++i) {
      const std::string_view token = in.tokens[i];
      matches.clear();
      text.clear();
      if (!token.empty()) pattern->findAll(token, matches);
      size_t done = 0;
      for (const Span match : matches)
        text.append(slice(token, std::exchange(done, match.end), match.start)).append(replacement);
      out.add(text.append(token.substr(done)));
    }
  }};
}

DecodeStep stripTokens(std::string content, size_t fromStart, size_t fromEnd) {
  return {.run = TokenStripper(std::move(content), fromStart, fromEnd), .takesParts = true};
}

DecodeStep fuseTokens() {
  return {.run = [](const TokenBatch& in, StringList& out) { out.add(in.tokens.joined()); },
          .fuses = true,
          .takesParts = true};
}

DecodeStep gatherParts() {
  return {[token = std::string()](const TokenBatch& in, StringList& out) mutable {
    token += in.tokens.joined();
    if (in.isLast) out.add(token);
  }};
}

}  // namespace scitok
