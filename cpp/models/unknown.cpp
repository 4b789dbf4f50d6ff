#include "core/error.h"
#include "models/models.h"

namespace scitok {

void pushUnknown(TokenSink& sink, Id unknown, Span span) {
  if (unknown == kNoId) {
    fail(ErrorCode::kInvalidInput, span.start, {"the vocabulary has no unknown token to stand for the text"});
  }
  sink.pushLossy(unknown, span);
}

}  // namespace scitok
