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
  return {[isFirst = true](const TokenBatch& in, StringList& out) mutable {
    for (size_t i = 0; i < in.tokens.size(); ++i) {
      if (!std::exchange(isFirst, false) && !in.space.empty()) out.add(in.space);
      out.add(in.tokens[i]);
    }
  }};
}

DecodeStep decodeWordPiece(std::string prefix, bool cleansUp) {
  return {
      [prefix = std::move(prefix), cleansUp, isFirst = true](const TokenBatch& in, StringList& out) mutable {
        for (size_t i = 0; i < in.tokens.size(); ++i) {
          std::string text(in.tokens[i]);
          if (!std::exchange(isFirst, false))
            text = text.starts_with(prefix) ? text.substr(prefix.size()) : text.insert(0, in.space);
          out.add(cleansUp ? cleanUp(std::move(text)) : text);
        }
      }};
}

// The last token's suffix becomes no space, so a token that has one is held until the next comes.
DecodeStep decodeWordSuffix(std::string suffix) {
  return {[suffix = std::move(suffix), held = std::string()](const TokenBatch& in, StringList& out) mutable {
    const auto release = [&](std::string_view space) {
      if (!held.empty()) out.add(replaceAll(std::exchange(held, {}), suffix, space));
    };
    for (size_t i = 0; i < in.tokens.size(); ++i) {
      release(in.space);
      if (suffix.empty() || in.tokens[i].find(suffix) == std::string_view::npos) {
        out.add(in.tokens[i]);
      } else {
        held = in.tokens[i];
      }
    }
    if (in.isLast) release("");
  }};
}

DecodeStep decodeMetaspace(std::string replacement, bool prepended) {
  return {[replacement = std::move(replacement), prepended](const TokenBatch& in, StringList& out) mutable {
    for (size_t i = 0; i < in.tokens.size(); ++i)
      out.add(replaceAll(in.tokens[i], replacement, std::exchange(prepended, false) ? "" : in.space));
  }};
}

DecodeStep decodeCtc(std::string pad, std::string wordDelimiter, bool cleansUp) {
  return {[pad = std::move(pad), delimiter = std::move(wordDelimiter), cleansUp, previous = std::string()](
              const TokenBatch& in, StringList& out) mutable {
    for (size_t i = 0; i < in.tokens.size(); ++i) {
      if (in.tokens[i] == previous) continue;
      previous = in.tokens[i];
      std::string text = replaceAll(previous, pad, "");
      if (cleansUp) text = replaceAll(cleanUp(std::move(text)), delimiter, in.space);
      if (!text.empty()) out.add(text);
    }
  }};
}

}  // namespace scitok
