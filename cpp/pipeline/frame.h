#pragma once

#include <span>

#include "pipeline/framing.h"
#include "pipeline/request.h"

namespace scitok {

// The special tokens that one request puts around a lone sequence.
struct Frame {
  Frame(const Framing& framing, const Request& request)
      : opening(request.addsOpening ? framing.opening : std::span<const Id>()),
        closing(request.addsClosing ? framing.closing : std::span<const Id>()),
        rowOpening(framing.clsPerSegment ? std::span<const Id>() : opening),
        closesOnce(framing.closesOnce) {}

  // Whether the stages write the opening token, so that it is among the sequence's own.
  [[nodiscard]] bool isOpenedByStages() const { return rowOpening.size() < opening.size(); }
  // How many tokens a row has beside those of the stages.
  [[nodiscard]] uint32_t rowSize() const { return rowOpening.size() + closing.size(); }
  // What closes a sequence that ends in `last`, which is kNoId if it is empty.
  [[nodiscard]] std::span<const Id> closingAfter(Id last) const {
    return closing.subspan(closesOnce && !closing.empty() && closing.front() == last ? 1 : 0);
  }

  std::span<const Id> opening;
  std::span<const Id> closing;
  std::span<const Id> rowOpening;  // `opening`, unless the stages write it
  bool closesOnce;
};

}  // namespace scitok
