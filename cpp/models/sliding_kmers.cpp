#include "core/error.h"
#include "core/utf8.h"
#include "models/kmer_run.h"
#include "models/models.h"

namespace scitok {
namespace {

class SlidingKmers final : public Encoder {
 public:
  SlidingKmers(TokenMap tokens, KmerOptions options, Id unknown)
      : tokens_(std::move(tokens)),
        kernel_(options.k <= KmerKernel::kLongest && options.step <= options.k
                    ? KmerKernel::over(tokens_, options.k)
                    : std::nullopt),
        options_(options),
        unknown_(unknown) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    const auto [k, step, tail] = options_;
    for (size_t at = 0;
         at < text.size() && (at = pushKmers(kernel_, segment, at, step, sink)) < text.size();) {
      const size_t end = utf8::advance(text, at, k);
      const std::string_view window = slice(text, at, end);
      if (end == text.size() && tail != ShortTail::kUnknown && utf8::length(window) < k) {
        // Overlapping k-mers before the tail cover all of it or some.
        const size_t covered = at > 0 && step < k ? std::min<size_t>(k - step, window.size()) : 0;
        if (tail == ShortTail::kDropped) return sink.skip(window.substr(covered));
        fail(ErrorCode::kInvalidInput, segment.offset + at,
             {"this model reads ", k, " bases at a time; trim the last ", utf8::length(window),
              ", which begin"});
      }
      const Id id = tokens_.find(window);
      if (id == kNoId && step <= k && window.size() == k && utf8::findNonAscii(window) == k) {
        at = pushUnknownWindows(segment, at, k, step, unknown_, sink);
      } else {
        pushOrUnknown(sink, id, unknown_, segment.span(at, end));
        at = utf8::advance(text, at, step);
      }
    }
  }

 private:
  TokenMap tokens_;
  std::optional<KmerKernel> kernel_;
  KmerOptions options_;
  Id unknown_;
};

}  // namespace

EncoderPtr makeSlidingKmers(TokenMap tokens, KmerOptions options, Id unknown) {
  return std::make_unique<SlidingKmers>(std::move(tokens), options, unknown);
}

}  // namespace scitok
