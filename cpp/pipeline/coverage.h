#pragma once

#include "core/stage.h"

namespace scitok {

// Runs `encoder`, and reports what was dropped: text that no token covers or that a stage marked so, less the
// white space in it.
class Coverage final : public Encoder {
 public:
  explicit Coverage(const Encoder& encoder) : encoder_(encoder) {}

  // The segment must start at offset 0, and the sink must keep offsets.
  void encode(const Segment& segment, TokenSink& sink) const override;

 private:
  const Encoder& encoder_;
};

}  // namespace scitok
