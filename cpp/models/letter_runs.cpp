#include "core/utf8.h"
#include "models/kmer_run.h"
#include "models/models.h"

namespace scitok {
namespace {

class LetterRuns final : public Encoder {
 public:
  LetterRuns(TokenMap tokens, size_t k, Id unknown)
      : tokens_(std::move(tokens)), kernel_(KmerKernel::over(tokens_, k)), k_(k), unknown_(unknown) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    for (size_t at = 0, end = 0;
         end < text.size() && (at = pushKmers(kernel_, segment, end, k_, sink)) < text.size();) {
      for (end = at; end < std::min(text.size(), at + k_) && text[end] >= 'A' && text[end] <= 'Z';) ++end;
      if (end == at) end += utf8::sizeAt(text, at);
      const Id id = tokens_.find(slice(text, at, end));
      if (id == kNoId && end - at == k_) {
        end = pushUnknownWindows(segment, at, k_, k_, unknown_, sink);
      } else {
        pushOrUnknown(sink, id, unknown_, segment.span(at, end));
      }
    }
  }

 private:
  TokenMap tokens_;
  std::optional<KmerKernel> kernel_;
  size_t k_;
  Id unknown_;
};

}  // namespace

EncoderPtr makeLetterRuns(TokenMap tokens, size_t k, Id unknown) {
  return std::make_unique<LetterRuns>(std::move(tokens), k, unknown);
}

}  // namespace scitok
