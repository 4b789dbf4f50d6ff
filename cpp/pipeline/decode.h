#pragma once

#include "pipeline/tokenizer.h"

namespace scitok {

// `decode`, for ids that come a few at a time. The tokenizer must outlive each call.
class DecodeStream {
 public:
  DecodeStream(const Tokenizer& tokenizer, bool keepsSpecialTokens);

  // The text that no later id can change, or with `isLast` all the rest. If an id has no token it throws,
  // and takes none of them.
  std::string next(std::span<const Id> ids, bool isLast);

 private:
  const Tokenizer& tokenizer_;
  std::unique_ptr<Decoder> decoder_;
  bool keepsSpecialTokens_;
  size_t count_ = 0;  // of the ids so far
};

}  // namespace scitok
