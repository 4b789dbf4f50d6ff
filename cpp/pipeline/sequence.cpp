#include "pipeline/sequence.h"

#include <cmath>

#include "core/error.h"
#include "core/utf8.h"
#include "models/binning.h"
#include "normalizers/normalizers.h"
#include "pipeline/coverage.h"
#include "pipeline/notices.h"
#include "text/offsets.h"

namespace scitok {
namespace {

uint32_t encodeExpression(const BinKernel& bins, const Input& input, TokenSink& sink) {
  if (input.form == InputForm::kFloat32) {
    encodeValues(bins, valuesIn<float>(input.bytes), sink);
    return input.bytes.size() / sizeof(float);
  }
  std::span<const double> values = valuesIn<double>(input.bytes);
  Scratch<double> logarithms;
  if (input.form == InputForm::kTpm) {
    for (const double tpm : values) logarithms.push(std::log10(1 + tpm));
    values = logarithms.from(0);
  }
  encodeValues(bins, values, sink);
  return values.size();
}

// As `chain`, but it owns nothing, so that a call can make one on the stack.
class BorrowedChain final : public Encoder {
 public:
  BorrowedChain(const Stage* stage, const Encoder& next) : stage_(stage), next_(next) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    if (stage_ == nullptr) return next_.encode(segment, sink);
    stage_->apply(segment, next_, sink);
  }

 private:
  const Stage* stage_;
  const Encoder& next_;
};

// Hands a segment on as the start of the input, whatever `clean` removed from its front.
class AsWholeInput final : public Encoder {
 public:
  explicit AsWholeInput(const Encoder& next) : next_(next) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    next_.encode({segment.text, segment.offset, utf8::sizeAt(segment.text, 0)}, sink);
  }

 private:
  const Encoder& next_;
};

void encodeText(const Tokenizer& tokenizer, const Request& request, const Input& input, TokenSink& sink) {
  const bool hasSurrogates = input.form == InputForm::kBrokenString;
  const bool isBroken = hasSurrogates || (input.form == InputForm::kBytes && !utf8::isValid(input.bytes));
  const AsWholeInput stages(*tokenizer.encoder);
  const bool cleans = request.cleans && tokenizer.cleaner && tokenizer.cleaner->mayChange(input.bytes);
  if (!request.givesNotices && !cleans && !isBroken) return stages.encode({input.bytes}, sink);

  const NormalizerPtr repair = isBroken ? makeRepair(hasSurrogates) : nullptr;
  const Coverage covered(stages);
  const Encoder& rest = request.givesNotices ? static_cast<const Encoder&>(covered) : stages;
  const BorrowedChain cleaned(cleans ? tokenizer.cleaner.get() : nullptr, rest);
  BorrowedChain(repair.get(), cleaned).encode({input.bytes}, sink);
}

bool countsUtf16(const Input& input) {
  return (input.form == InputForm::kString || input.form == InputForm::kBrokenString) &&
         utf8::findNonAscii(input.bytes) < input.bytes.size();
}

}  // namespace

void startRow(const Request& request, bool keepsOffsets, TokenSink& sink) {
  sink.keepsOffsets = keepsOffsets;
  sink.addsSpecialTokens = request.addsOpening;
  sink.lossy.clear();
  sink.notices.clear();
  sink.lostSize = 0;
}

Sequence encodeSequence(const Tokenizer& tokenizer, const Request& request, const Input& input,
                        TokenSink& sink) {
  Sequence sequence = runStages(tokenizer, request, input, sink);
  if (!sink.keepsOffsets) return sequence;
  convertPositions(input, 0, sequence, sink);
  applyMask(tokenizer, input.masked, sequence.tokens, sink);
  return sequence;
}

Sequence runStages(const Tokenizer& tokenizer, const Request& request, const Input& input, TokenSink& sink) {
  const size_t firstToken = sink.ids.size();
  const size_t firstNotice = sink.notices.size();
  uint32_t size = input.bytes.size();
  try {
    if (tokenizer.bins) {
      size = encodeExpression(*tokenizer.bins, input, sink);
    } else if (size > 0) {
      encodeText(tokenizer, request, input, sink);
    }
  } catch (Error& error) {
    if (error.offset && sink.keepsOffsets && countsUtf16(input))
      error.offset = Utf16Offsets(input.bytes).at(*error.offset);
    throw;
  }
  return {spanOf(firstToken, sink.ids.size()), spanOf(firstNotice, sink.notices.size()), size};
}

void convertPositions(const Input& input, uint32_t base, Sequence& sequence, TokenSink& sink) {
  const std::span<Span> spans = sink.spansOf(sequence.tokens);
  const std::span<Notice> notices = sink.notices.from(sequence.notices.start);
  if (countsUtf16(input)) {
    Utf16Offsets offsets(input.bytes);
    for (Span& span : spans) span = offsets.of(span);
    sequence.size = offsets.at(sequence.size);
    // The cursor is quick only if its positions come nearly in order.
    sortNotices(notices);
    for (Notice& notice : notices) notice.span = offsets.of(notice.span);
  }
  if (base == 0) return;
  for (uint32_t& position : std::span(reinterpret_cast<uint32_t*>(spans.data()), 2 * spans.size()))
    position += base;
  for (Notice& notice : notices) notice.span = {notice.span.start + base, notice.span.end + base};
}

bool isMasked(Span span, std::span<const uint32_t> masked) {
  const auto position = std::ranges::lower_bound(masked, span.start);
  return position != masked.end() && *position < span.end;
}

void applyMask(const Tokenizer& tokenizer, std::span<const uint32_t> masked, Span tokens, TokenSink& sink) {
  if (masked.empty()) return;
  for (size_t i = tokens.start; const Span span : sink.spansOf(tokens)) {
    if (isMasked(span, masked)) sink.ids[i] = tokenizer.specialIds[kMask];
    ++i;
  }
}

}  // namespace scitok
