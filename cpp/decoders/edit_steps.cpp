#include "decoders/steps.h"

namespace scitok {

DecodeStep replaceInTokens(PatternPtr pattern, std::string content) {
  return [pattern = std::shared_ptr(std::move(pattern)), content = std::move(content)](
             const StringList& tokens, std::string_view space, StringList& out) {
    // This is how Llama's files turn their word marker back into a space.
    const std::string_view replacement = content == " " ? space : content;
    Scratch<Span> matches;
    std::string text;
    for (size_t i = 0; i < tokens.size(); ++i) {
      matches.clear();
      text.clear();
      if (!tokens[i].empty()) pattern->findAll(tokens[i], matches);
      size_t done = 0;
      for (const Span match : matches)
        text.append(slice(tokens[i], std::exchange(done, match.end), match.start)).append(replacement);
      out.add(text.append(tokens[i].substr(done)));
    }
  };
}

DecodeStep stripTokens(std::string content, size_t fromStart, size_t fromEnd) {
  return [content = std::move(content), fromStart, fromEnd](const StringList& tokens,
                                                            std::string_view /*space*/, StringList& out) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      std::string_view text = tokens[i];
      for (size_t n = 0; n < fromStart && text.starts_with(content); ++n) text.remove_prefix(content.size());
      for (size_t n = 0; n < fromEnd && text.ends_with(content); ++n) text.remove_suffix(content.size());
      out.add(text);
    }
  };
}

DecodeStep fuseTokens() {
  return
      [](const StringList& tokens, std::string_view /*space*/, StringList& out) { out.add(tokens.joined()); };
}

}  // namespace scitok
