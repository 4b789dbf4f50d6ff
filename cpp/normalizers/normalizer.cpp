#include "normalizers/normalizer.h"

#include "core/error.h"

namespace scitok {

void Normalizer::apply(const Segment& segment, const Encoder& next, TokenSink& sink) const {
  Rewrite rewrite(segment, sink);
  edit(segment.text, rewrite);
  const Segment result = rewrite.finish();
  if (result.text.empty()) return;
  if (!sink.keepsOffsets || !rewrite.edited()) return next.encode(result, sink);

  const size_t firstSpan = sink.spans.size();
  const size_t firstNotice = sink.notices.size();
  try {
    next.encode(result, sink);
  } catch (Error& error) {
    if (error.offset) error.offset = rewrite.sourceOf({*error.offset, *error.offset}).start;
    throw;
  }
  rewrite.carryBack(sink.spans.from(firstSpan));
  for (Notice& notice : sink.notices.from(firstNotice)) notice.span = rewrite.sourceOf(notice.span);
}

std::string Normalizer::normalize(std::string_view text) const {
  if (text.empty()) return {};
  TokenSink unused;
  Rewrite rewrite({text}, unused);
  edit(text, rewrite);
  return std::string(rewrite.finish().text);
}

}  // namespace scitok
