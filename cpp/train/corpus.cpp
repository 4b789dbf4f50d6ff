#include "train/corpus.h"

#include "core/utf8.h"

namespace scitok::train {

CorpusBuilder::CorpusBuilder(size_t size) {
  codePoints_.room(size + 2);
  codePoints_.push(kBoundary);
}

void CorpusBuilder::add(std::string_view text) {
  uint32_t* const first = codePoints_.room(text.size());
  uint32_t* out = first;
  for (size_t at = 0; at < text.size();) {
    const utf8::Char letter = utf8::charAt(text, at);
    *out++ = letter.code;
    at += letter.size;
  }
  codePoints_.advance(out - first);
}

Corpus CorpusBuilder::finish() {
  codePoints_.push(kBoundary);
  Corpus corpus{std::move(codePoints_)};
  std::vector<uint32_t> numbers(*std::ranges::max_element(corpus.symbols) + 1);
  for (const uint32_t code : corpus.symbols) numbers[code] = 1;
  for (uint32_t code = 0; code < numbers.size(); ++code) {
    if (numbers[code] == 0) continue;
    numbers[code] = corpus.alphabet.size();
    corpus.alphabet.push_back(code);
  }
  for (uint32_t& symbol : corpus.symbols) symbol = numbers[symbol];
  return corpus;
}

}  // namespace scitok::train
