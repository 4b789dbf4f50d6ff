#include "core/utf8.h"
#include "models/kmer_run.h"
#include "models/models.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

class KmerOrSingle final : public Encoder {
 public:
  KmerOrSingle(TokenMap windows, TokenMap singles, size_t k, Id unknown)
      : windows_(std::move(windows)),
        singles_(std::move(singles)),
        kernel_(KmerKernel::over(windows_, k)),
        k_(k),
        unknown_(unknown) {
    for (const Token token : windows_) {
      if (utf8::length(token.text) == k && !(kernel_ && kernel_->isKmer(token.text)))
        beginsOtherWindow_.add(token.text[0]);
    }
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    for (size_t at = 0, end = 0;
         end < text.size() && (at = pushKmers(kernel_, segment, end, k_, sink)) < text.size();) {
      Id id = kNoId;
      if (beginsOtherWindow_.has(text[at])) {
        end = utf8::advance(text, at, k_);
        if (utf8::length(slice(text, at, end)) == k_) id = windows_.find(slice(text, at, end));
      }
      if (id == kNoId) {
        end = at + utf8::sizeAt(text, at);
        id = singles_.find(slice(text, at, end));
        // No window begins with this byte, so its repeats are unknown too.
        if (id == kNoId && end == at + 1 && !beginsOtherWindow_.has(text[at]) &&
            !(kernel_ && kernel_->isBase(text[at]))) {
          end = pushUnknownWindows(segment, at, 1, 1, unknown_, sink);
          continue;
        }
      }
      pushOrUnknown(sink, id, unknown_, segment.span(at, end));
    }
  }

 private:
  TokenMap windows_;
  TokenMap singles_;
  std::optional<KmerKernel> kernel_;
  ByteSet beginsOtherWindow_;  // of those that the kernel lacks, such as "[MASK]" when k is 6
  size_t k_;
  Id unknown_;
};

}  // namespace

EncoderPtr makeKmerOrSingle(TokenMap windows, TokenMap singles, size_t k, Id unknown) {
  return std::make_unique<KmerOrSingle>(std::move(windows), std::move(singles), k, unknown);
}

}  // namespace scitok
