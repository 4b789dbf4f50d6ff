#include "core/utf8.h"
#include "models/kmer_run.h"
#include "models/models.h"

namespace scitok {
namespace {

class SlidingKmers final : public Encoder {
 public:
  SlidingKmers(TokenMap tokens, Windows windows, Id unknown)
      : tokens_(std::move(tokens)),
        kernel_(KmerKernel::over(tokens_, windows.k)),
        windows_(windows),
        unknown_(unknown) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    const auto [k, stride, keepsShortTail] = windows_;
    for (size_t at = 0;
         at < text.size() && (at = pushKmers(kernel_, segment, at, stride, sink)) < text.size();
         at = utf8::advance(text, at, stride)) {
      const size_t end = utf8::advance(text, at, k);
      const std::string_view window = slice(text, at, end);
      if (end == text.size() && !keepsShortTail && utf8::length(window) < k) return;
      pushOrUnknown(sink, tokens_.find(window), unknown_, segment.span(at, end));
    }
  }

 private:
  TokenMap tokens_;
  std::optional<KmerKernel> kernel_;
  Windows windows_;
  Id unknown_;
};

}  // namespace

EncoderPtr makeSlidingKmers(TokenMap tokens, Windows windows, Id unknown) {
  return std::make_unique<SlidingKmers>(std::move(tokens), windows, unknown);
}

}  // namespace scitok
