#pragma once

#include "pipeline/batch.h"
#include "pipeline/frame.h"

namespace scitok {

// Cuts the tokens of one input into windows, each with its own special tokens. They may come in parts.
class WindowCutter {
 public:
  // The request must have a stride.
  WindowCutter(const Framing& framing, const Request& request, uint32_t input);

  // Adds the window that starts at token `next` of `tokens`, and moves `next` to the start of the one after.
  // False if the last window is out, or if more tokens are to come and this one must wait for them.
  bool cutNext(const TokenSink& tokens, bool areAll, uint32_t& next, Batch& out);

 private:
  void pushSpecial(std::span<const Id> ids, TokenSink& out) const;

  Frame frame_;
  uint32_t input_;
  uint32_t room_;  // how many tokens fit between the special ones
  uint32_t step_;
  bool givesOffsets_;
  bool isFirst_ = true;
  bool isDone_ = false;
};

// Adds all the windows of an input to a batch, with its notices.
void encodeWindows(const Tokenizer& tokenizer, const Request& request, const Input& input, uint32_t index,
                   Batch& batch);

}  // namespace scitok
