#pragma once

#include "pipeline/batch.h"
#include "pipeline/frame.h"
#include "pipeline/truncation.h"

namespace scitok {

struct RowInput {
  Input first;
  std::optional<Input> second;  // requires a model with a rule for pairs
};

// Adds rows to a batch: their tokens, masked, truncated and framed, with their types and notices.
class RowEncoder {
 public:
  RowEncoder(const Tokenizer& tokenizer, const Request& request, Batch& batch);

  void encode(const RowInput& input);

 private:
  [[gnu::cold]] void layOutPair();
  bool encodePlain(std::string_view text);
  Sequence pushSequence(const RowInput& input, size_t which);
  [[nodiscard]] Lengths fit(Lengths lengths, uint32_t length, Truncation how) const;
  [[nodiscard]] uint32_t lostSizeOf(const RowInput& input, Lengths kept, bool isCut) const;
  [[nodiscard]] bool keepsLossyToken(Lengths kept) const;
  [[nodiscard]] std::optional<uint32_t> findCutMask(const RowInput& input, size_t which, Lengths kept) const;
  void addNotices(const RowInput& input, Lengths kept, bool isFlawless);
  void finish(uint32_t start, Lengths kept, Row& row);

  const Tokenizer& tokenizer_;
  const Request& request_;
  Batch& batch_;
  TokenSink& sink_;
  Frame frame_;
  bool followsPython_;
  const PlainLetters* plain_;  // null if every row must go through the stages
  uint32_t longestPlainRow_;
  Scratch<PairPart> loneParts_;
  Scratch<PairPart> pairParts_;  // laid out for the first pair

  // Of the current row.
  std::span<const PairPart> parts_;
  size_t sequenceCount_ = 1;
  std::array<Sequence, 2> sequences_;
};

}  // namespace scitok
