#pragma once

#include <string_view>
#include <vector>

#include "core/buffer.h"

namespace scitok::train {

// Stands before, between and after the words, in text and among symbols.
inline constexpr uint32_t kBoundary = 0;

// The words to learn from, with a slot for each letter.
struct Corpus {
  // Letters are numbered from 1, in the order of their code points.
  Buffer<uint32_t> symbols;
  // The code point of each number, after that of kBoundary.
  std::vector<uint32_t> alphabet;
};

class CorpusBuilder {
 public:
  // `size` is that of all the text to come, in bytes.
  explicit CorpusBuilder(size_t size);

  // Takes valid UTF-8 with a NUL between words. A word may go on in the next call.
  void add(std::string_view text);
  Corpus finish();

 private:
  Buffer<uint32_t> codePoints_;
};

}  // namespace scitok::train
