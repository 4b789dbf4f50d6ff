#pragma once

#include <vector>

#include "pipeline/chunks.h"
#include "pipeline/windows.h"

namespace scitok {

// One long text that comes in parts, and whose row or windows leave in parts. It gives what `Batch::encode`
// gives for the whole, notices included, whatever the sizes of the parts and of the chunks.
class Stream {
 public:
  // The request has no padding and no token types, and truncates longest first if at all. The tokenizer must
  // outlive all calls.
  Stream(const Tokenizer& tokenizer, const Request& request, InputForm form, uint32_t chunkSize);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  // Call it only when `drain` has given nothing. For `ahead`, see `ChunkEncoder::append`.
  void append(std::string_view bytes, std::string_view ahead);
  // Replaces the contents of `out` with the next results: windows, or more of the one row, which is listed
  // in `out.rows` with its last part. If there are none, more text must come first.
  void drain(bool hasAllText, Batch& out);

  // Those that end before `position` are final, unless the request truncates. All are once the row is out.
  [[nodiscard]] std::span<const RowNotice> notices() const { return notices_.from(0); }
  [[nodiscard]] uint32_t position() const { return chunks_.position(); }

 private:
  void accept(const Chunk& chunk);
  [[nodiscard]] uint32_t roomWithin(uint32_t length) const;
  // The input that lies beyond the `count` held tokens that truncation would leave.
  [[nodiscard]] Span inputBeyondKept(uint32_t count) const;
  void truncateHeld();
  void handOver(Batch& out);
  void handOverRow(Batch& out);

  const Tokenizer& tokenizer_;
  std::vector<uint32_t> masked_;
  Request request_;
  Frame frame_;
  ChunkEncoder chunks_;
  std::optional<WindowCutter> cutter_;
  Buffer<RowNotice> notices_;
  NoticeWriter writer_;

  TokenSink tokens_;      // settled, and not yet forgotten
  uint32_t next_ = 0;     // the first of them that is not handed over
  uint32_t total_ = 0;    // how many tokens the input has had
  bool isEnded_ = false;  // the last chunk has been accepted

  // Of the one row, if there are no windows.
  uint32_t length_ = 0;  // how many ids are handed over
  Id lastId_ = kNoId;
  uint32_t lastEnd_ = 0;
  std::optional<Span> pastLimit_;  // the input that makes the row too long
  std::optional<Span> cutMask_;    // the first written mask that truncation cuts off
  bool isOpened_ = false;
  bool isClosed_ = false;
};

}  // namespace scitok
