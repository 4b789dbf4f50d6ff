#include "core/utf8.h"
#include "splitters/splitters.h"

namespace scitok {
namespace {

class FixedLength final : public Stage {
 public:
  explicit FixedLength(size_t characters) : characters_(characters) {}

  void apply(const Segment& segment, const Encoder& next, TokenSink& sink) const override {
    for (size_t at = 0, end = 0; at < segment.size(); at = end) {
      end = utf8::advance(segment.text, at, characters_);
      next.encode(segment.part(at, end), sink);
    }
  }

 private:
  size_t characters_;
};

}  // namespace

StagePtr makeFixedLength(size_t characters) { return std::make_unique<FixedLength>(characters); }

}  // namespace scitok
