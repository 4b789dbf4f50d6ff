#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/stage.h"
#include "normalizers/rewrite.h"

namespace scitok {

// A stage that edits text, and carries the positions of later tokens back through its edits.
class Normalizer : public Stage {
 public:
  void apply(const Segment& segment, const Encoder& next, TokenSink& sink) const final;
  [[nodiscard]] std::string normalize(std::string_view text) const;

 private:
  virtual void edit(std::string_view text, Rewrite& rewrite) const = 0;
};
using NormalizerPtr = std::unique_ptr<const Normalizer>;
using Normalizers = std::vector<NormalizerPtr>;

}  // namespace scitok
