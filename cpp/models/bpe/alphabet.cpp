#include "models/bpe/alphabet.h"

#include <algorithm>

#include "core/utf8.h"
#include "models/models.h"
#include "text/byte_spelling.h"

namespace scitok {

Alphabet::Alphabet(const TokenMap& tokens, const BpeOptions& options)
    : tokens_(tokens), options_(options), hasAffixes_(!options.prefix.empty() || !options.suffix.empty()) {
  for (size_t byte = 0; byte < singles_.size(); ++byte) {
    singles_[byte] = hasAffixes_ ? kNoId : find(std::string(1, static_cast<char>(byte)));
    fallbacks_[byte] = options.byteFallback ? tokens.find(fallbackToken(byte)) : kNoId;
  }
}

Id Alphabet::find(std::string_view word) const {
  if (!options_.byteLevel) return tokens_.find(word);
  Scratch<char> spelled;
  for (const char byte : word) {
    for (const char part : byteLevelChar(byte)) spelled.push(part);
  }
  return tokens_.find(textOf(spelled));
}

bool Alphabet::isIndependent(uint8_t byte) const {
  if (options_.byteFallback) return std::ranges::count(fallbacks_, kNoId) == 0;
  return singles_[byte] != kNoId || (!options_.dropsUnknown && !options_.fusesUnknown);
}

bool Alphabet::fallBack(std::string_view spelling, Span span, Buffer<Symbol>& symbols) const {
  if (std::ranges::any_of(spelling, [&](uint8_t byte) { return fallbacks_[byte] == kNoId; })) return false;
  for (uint32_t i = 0; i < spelling.size(); ++i) {
    // An affix falls back too, so there can be more bytes than the character has.
    const uint32_t start = std::min(span.start + i, span.end);
    symbols.push({fallbacks_[byteAt(spelling, i)], {start, std::min(start + 1, span.end)}});
  }
  return true;
}

std::string Alphabet::withAffixes(std::string_view word, Span character) const {
  std::string spelling = character.start > 0 ? options_.prefix : "";
  spelling += slice(word, character.start, character.end);
  if (character.end == word.size()) spelling += options_.suffix;
  return spelling;
}

bool Alphabet::spell(const Segment& word, Buffer<Symbol>& symbols, TokenSink& sink) const {
  const std::string_view text = word.text;
  bool whole = true;
  std::string affixed;
  // Held back until the next known character, so that a run can fuse.
  std::optional<Symbol> unknown;
  const auto flushUnknown = [&] {
    if (unknown) symbols.push(*std::exchange(unknown, std::nullopt));
  };

  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + (options_.byteLevel ? 1 : utf8::sizeAt(text, at));
    const Span span = spanOf(at, end);
    std::string_view spelling = slice(text, at, end);
    if (hasAffixes_) spelling = affixed = withAffixes(text, span);
    if (const Id id = spelling.size() == 1 && !hasAffixes_ ? single(text[at]) : find(spelling); id != kNoId) {
      flushUnknown();
      symbols.push({id, span});
      continue;
    }
    if (fallBack(spelling, span, symbols)) continue;

    whole = false;
    if (options_.dropsUnknown) {
      sink.report(NoticeCode::kDropped, word.span(at, end));
    } else if (options_.unknown == kNoId) {
      pushUnknown(sink, kNoId, word.span(at, end));
    } else if (unknown && options_.fusesUnknown) {
      unknown->span.end = end;
    } else {
      flushUnknown();
      unknown = {options_.unknown, span, true};
    }
  }
  flushUnknown();
  return whole;
}

std::optional<std::vector<std::string>> Alphabet::texts(std::span<const Merge> merges) const {
  if (hasAffixes_) return std::nullopt;
  std::vector<std::string> texts;
  for (const Token token : tokens_) {
    texts.resize(std::max<size_t>(texts.size(), token.id + 1));
    if (token.id == options_.unknown || (options_.byteFallback && fallbackByte(token.text))) continue;
    texts[token.id] = options_.byteLevel ? byteLevelBytes(token.text).value_or("") : std::string(token.text);
  }
  const auto joinsText = [&](const Merge& merge) {
    return !texts[merge.left].empty() && !texts[merge.right].empty() && !texts[merge.result].empty();
  };
  if (!std::ranges::all_of(merges, joinsText)) return std::nullopt;
  return texts;
}

}  // namespace scitok
