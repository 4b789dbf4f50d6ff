#pragma once

#include <string>

#include "pipeline/sequence.h"

namespace scitok {

// Text whose tokens are settled.
struct Chunk {
  // Its bytes run on past the chunk, as far as they were read. They last until the next `append`.
  Input input;
  Sequence sequence;  // its positions count from the start of the whole text
  bool isLast;
};

// Tokenizes a text that comes in parts, a chunk at a time, and cuts it only where `Chunking` allows. A
// tokenizer that has none gets the whole text as one chunk.
class ChunkEncoder {
 public:
  // The tokenizer and the request must outlive all calls.
  ChunkEncoder(const Tokenizer& tokenizer, const Request& request, InputForm form, uint32_t chunkSize);

  // `ahead` is empty, or what `encodeAhead` gave for a text that ends with these bytes. It is used if it has
  // a token that starts at a cut, and so it changes no result.
  void append(std::string_view bytes, std::string_view ahead);
  // Pushes the tokens and notices of the next chunk, unless more text must come first.
  std::optional<Chunk> next(bool hasAllText, TokenSink& sink);

  // Where the next chunk starts, in the units of the form.
  [[nodiscard]] uint32_t position() const { return position_; }

 private:
  [[nodiscard]] std::string_view rest() const { return textOf(text_).substr(start_); }
  [[nodiscard]] Input inputOf(size_t size) const;
  std::optional<Chunk> encode(size_t size, bool isLast, TokenSink& sink);
  std::optional<Chunk> takeAhead(TokenSink& sink);
  std::optional<Chunk> settle(const Input& input, Sequence sequence, bool isLast, TokenSink& sink);
  [[nodiscard]] std::optional<uint32_t> findCut(std::string_view text, std::span<const Span> spans) const;

  const Tokenizer& tokenizer_;
  const Request& request_;
  InputForm form_;
  Chunking chunking_;
  size_t chunkSize_;
  size_t wanted_;  // the size of the next chunk, which doubles while no cut is found
  Buffer<char> text_;
  size_t start_ = 0;  // of the next chunk, in `text_`
  uint32_t position_ = 0;
  std::string ahead_;
  size_t sizeBeforeAhead_ = 0;  // of the text that was waiting when `ahead_` came
};

// As `TokenSink::erase`, and keeps the lossy runs in step.
void eraseTokens(TokenSink& sink, Span tokens);

// Tokenizes bytes from the middle of a text, for `ChunkEncoder::append`. Empty if they hold an error.
std::string encodeAhead(const Tokenizer& tokenizer, const Request& request, std::string_view bytes);

}  // namespace scitok
