#include "splitters/splitters.h"
#include "text/unicode.h"

namespace scitok {
namespace {

class ClsPerSegment final : public Stage {
 public:
  explicit ClsPerSegment(Id opener) : opener_(opener) {}

  void apply(const Segment& segment, const Encoder& next, TokenSink& sink) const override {
    if (sink.addsSpecialTokens) {
      sink.push(opener_, segment.span(0, 0));
      if (segment.firstCharacterSize == 0) sink.report(NoticeCode::kExtraSpecial, segment.span(0, 0));
    }
    const Span kept = unicode::trim(segment.text, unicode::isPythonSpace);
    encodePart(next, segment, kept.start, kept.end, sink);
  }

 private:
  Id opener_;
};

}  // namespace

StagePtr makeClsPerSegment(Id opener) { return std::make_unique<ClsPerSegment>(opener); }

}  // namespace scitok
