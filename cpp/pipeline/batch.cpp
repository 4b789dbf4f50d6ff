#include "pipeline/batch.h"

#include "core/error.h"
#include "pipeline/padding.h"
#include "pipeline/row.h"

namespace scitok {

// NOLINTNEXTLINE(misc-no-recursion): it calls itself once at most
void Batch::encode(const Tokenizer& tokenizer, std::string_view bytes, std::span<const Input> inputs,
                   const Request& request) {
  sink.ids.clear();
  sink.spans.clear();
  rows.clear();
  notices.clear();
  sink.keepsOffsets = request.tracks || !request.masked.empty();
  sink.addsSpecialTokens = request.opens;

  for (const Input& input : inputs) {
    try {
      encodeRow(tokenizer, request, slice(bytes, input.start, input.end), static_cast<InputForm>(input.form),
                *this);
    } catch (Error& error) {
      if (error.offset && !sink.keepsOffsets) {
        // Only a tracked run can carry the position back to the input. It fails in the same place.
        Request tracked = request;
        tracked.tracks = true;
        encode(tokenizer, bytes, inputs, tracked);
      }
      error.row = rows.size();
      throw;
    }
  }
  if (request.padding != Padding::kNone) pad(*this, request);
}

void Batch::recycle() {
  sink.ids.recycle();
  sink.spans.recycle();
  sink.lossy.recycle();
  sink.notices.recycle();
  rows.recycle();
  notices.recycle();
}

}  // namespace scitok
