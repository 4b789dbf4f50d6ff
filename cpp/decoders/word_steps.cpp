#include <array>

#include "decoders/steps.h"

namespace scitok {
namespace {

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  if (from.empty()) return std::string(text);
  std::string result;
  for (size_t at = 0; (at = text.find(from)) != std::string_view::npos;
       text.remove_prefix(at + from.size())) {
    result.append(text.substr(0, at)).append(to);
  }
  return result.append(text);
}

// Closes the gaps that splitting English at punctuation opened.
std::string cleanUp(std::string text) {
  constexpr std::array<std::array<std::string_view, 2>, 11> kRepairs{{{" .", "."},
                                                                      {" ?", "?"},
                                                                      {" !", "!"},
                                                                      {" ,", ","},
                                                                      {" ' ", "'"},
                                                                      {" n't", "n't"},
                                                                      {" 'm", "'m"},
                                                                      {" do not", " don't"},
                                                                      {" 's", "'s"},
                                                                      {" 've", "'ve"},
                                                                      {" 're", "'re"}}};
  if (text.find(' ') == std::string::npos) return text;
  for (const auto& [from, to] : kRepairs) text = replaceAll(text, from, to);
  return text;
}

}  // namespace

DecodeStep spaceWords() {
  return [](const StringList& tokens, std::string_view space, StringList& out) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (i > 0 && !space.empty()) out.add(space);
      out.add(tokens[i]);
    }
  };
}

DecodeStep decodeWordPiece(std::string prefix, bool cleansUp) {
  return [prefix = std::move(prefix), cleansUp](const StringList& tokens, std::string_view space,
                                                StringList& out) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      std::string text(tokens[i]);
      if (i > 0) text = text.starts_with(prefix) ? text.substr(prefix.size()) : text.insert(0, space);
      out.add(cleansUp ? cleanUp(std::move(text)) : text);
    }
  };
}

DecodeStep decodeWordSuffix(std::string suffix) {
  return [suffix = std::move(suffix)](const StringList& tokens, std::string_view space, StringList& out) {
    for (size_t i = 0; i < tokens.size(); ++i)
      out.add(replaceAll(tokens[i], suffix, i + 1 < tokens.size() ? space : ""));
  };
}

DecodeStep decodeMetaspace(std::string replacement, bool prepended) {
  return [replacement = std::move(replacement), prepended](const StringList& tokens, std::string_view space,
                                                           StringList& out) {
    for (size_t i = 0; i < tokens.size(); ++i)
      out.add(replaceAll(tokens[i], replacement, i == 0 && prepended ? "" : space));
  };
}

DecodeStep decodeCtc(std::string pad, std::string wordDelimiter, bool cleansUp) {
  return [pad = std::move(pad), delimiter = std::move(wordDelimiter), cleansUp](
             const StringList& tokens, std::string_view space, StringList& out) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (i > 0 && tokens[i] == tokens[i - 1]) continue;
      std::string text = replaceAll(tokens[i], pad, "");
      if (cleansUp) text = replaceAll(cleanUp(std::move(text)), delimiter, space);
      if (!text.empty()) out.add(text);
    }
  };
}

}  // namespace scitok
