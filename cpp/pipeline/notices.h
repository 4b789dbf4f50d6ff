#pragma once

#include <array>

#include "pipeline/sequence.h"

namespace scitok {

// JavaScript reads this as a record of 32-bit numbers: see `NoticeField` in js/src/engine/protocol.ts.
struct RowNotice {
  uint32_t row;
  NoticeCode code;
  NoticeCause cause;
  bool isInPair;
  Span span;
  // For a notice of length: how many tokens or values there are, and how many there should be.
  uint32_t count = 0;
  uint32_t limit = 0;
};

// By start, then by code.
void sortNotices(std::span<Notice> notices);

// The input that a row leaves unseen if it keeps only the tokens that have these spans.
Span inputBeyond(std::span<const Span> kept, uint32_t inputSize, const Request& request);

// The index of the first of these tokens that is a mask written in the text, and not one of `masked`.
std::optional<uint32_t> findWrittenMask(const Tokenizer& tokenizer, const TokenSink& sink, Span tokens,
                                        std::span<const uint32_t> masked);

// The length over which a row gets a notice.
uint32_t lengthLimit(const Tokenizer& tokenizer, const Request& request);

// Writes the notices of one input. Its sink must keep offsets.
class NoticeWriter {
 public:
  NoticeWriter(const Tokenizer& tokenizer, uint32_t row, bool isInPair, bool hasMask, Buffer<RowNotice>& out)
      : tokenizer_(tokenizer), row_(row), isInPair_(isInPair), hasMask_(hasMask), out_(out) {}

  // Adds what speaks against the input as a whole. `sequence` need only be its start: see misfits.h.
  void addMisfits(const Request& request, const Input& input, const Sequence& sequence,
                  const TokenSink& sink);

  // Adds what was lost in the tokens `kept`, in order, and joins it to what touches it. Stages' notices
  // within `cut` are left out. Each of `masked` that no kept token covers gets a notice.
  void addLosses(const TokenSink& sink, Span notices, Span kept, std::span<const uint32_t> masked,
                 Span cut = {});

  void add(NoticeCode code, Span span, uint32_t count = 0, uint32_t limit = 0) {
    out_.push({row_, code, NoticeCause::kUnspecified, isInPair_, span, count, limit});
  }

 private:
  void findLossyTokens(const TokenSink& sink, Span kept, Buffer<Notice>& found) const;
  void join(const Notice& notice);

  const Tokenizer& tokenizer_;
  uint32_t row_;
  bool isInPair_;
  bool hasMask_;
  Buffer<RowNotice>& out_;
  // By code, the size of `out_` just after its latest notice, or 0.
  std::array<uint32_t, static_cast<size_t>(NoticeCode::kTooLong)> latest_{};
  uint32_t mended_ = 0;      // a bit for each cause that has its notice of kMended
  uint32_t lineageEnd_ = 0;  // what lies before it is the model's own prompt
  std::optional<Notice> stop_;
  std::optional<Notice> layout_;
};

}  // namespace scitok
