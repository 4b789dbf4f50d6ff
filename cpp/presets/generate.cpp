#include "presets/generate.h"

#include "core/error.h"
#include "splitters/splitters.h"

namespace scitok {

Words wordsOf(std::string_view text) {
  Words words(1);
  for (const char letter : text) {
    if (letter == ' ') {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

Words kmersOf(std::string_view alphabet, size_t k) {
  Words kmers(1);
  for (; k > 0; --k) {
    Words longer;
    for (const std::string& kmer : kmers) {
      for (const char letter : alphabet) longer.push_back(kmer + letter);
    }
    kmers = std::move(longer);
  }
  return kmers;
}

Words numbered(std::string_view before, size_t first, size_t last, std::string_view after) {
  Words words;
  for (size_t number = first; number <= last; ++number) words.push_back(concat({before, number, after}));
  return words;
}

void append(Vocabulary& vocabulary, const Words& tokens, std::string_view prefix) {
  for (const std::string& token : tokens) {
    const std::string text = concat({prefix, token});
    if (vocabulary.find(text) == kNoId) vocabulary.append(text);
  }
}

void appendSpecial(Tokenizer& tokenizer, Role role, std::string_view token) {
  Vocabulary& vocabulary = *tokenizer.vocabulary;
  if (vocabulary.find(token) == kNoId) vocabulary.append(token);
  tokenizer.specialIds[role] = vocabulary.find(token);
  vocabulary.setAdded(token, tokenizer.specialIds[role], true);
}

void startBertVocabulary(Tokenizer& tokenizer) {
  appendSpecial(tokenizer, kPad, "[PAD]");
  appendSpecial(tokenizer, kUnk, "[UNK]");
  appendSpecial(tokenizer, kCls, "[CLS]");
  appendSpecial(tokenizer, kSep, "[SEP]");
  appendSpecial(tokenizer, kMask, "[MASK]");
  tokenizer.framing.opening = {tokenizer.specialIds[kCls]};
  tokenizer.framing.closing = {tokenizer.specialIds[kSep]};
}

StagePtr findSpecialTokens(const Vocabulary& vocabulary) {
  std::vector<AddedToken> tokens;
  for (const Token token : vocabulary.added()) {
    if (vocabulary.isSpecial(token.id))
      tokens.push_back({.content = std::string(token.text), .id = token.id, .special = true});
  }
  return makeAddedTokens(std::move(tokens));
}

}  // namespace scitok
