#include "pipeline/batch.h"

#include "core/error.h"
#include "pipeline/narrow.h"
#include "pipeline/padding.h"
#include "pipeline/row.h"
#include "pipeline/windows.h"

namespace scitok {
namespace {

// Takes the entries of one row off the front.
RowInput takeRow(std::string_view bytes, std::span<const InputEntry>& entries, const Request& request) {
  const auto take = [&] {
    const InputEntry entry = entries.front();
    entries = entries.subspan(1);
    return Input{slice(bytes, entry.start, entry.end), entry.form};
  };
  const auto isNext = [&](InputRole role) { return !entries.empty() && entries.front().role == role; };

  RowInput row{take()};
  if (isNext(InputRole::kSecond)) row.second = take();
  row.first.masked = isNext(InputRole::kMask) ? valuesIn<uint32_t>(take().bytes) : request.masked;
  return row;
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): it calls itself once at most
void Batch::encode(const Tokenizer& tokenizer, std::string_view bytes, std::span<const InputEntry> entries,
                   const Request& request) {
  clear();
  rows.room(entries.size());
  if (encodeNarrow(tokenizer, bytes, entries, request, *this)) return;
  // Its memory serves the wide ids.
  narrowIds.recycle();
  rows.clear();
  RowEncoder encoder(tokenizer, request, *this);
  uint32_t index = 0;
  try {
    for (std::span<const InputEntry> rest = entries; !rest.empty(); ++index) {
      const RowInput row = takeRow(bytes, rest, request);
      if (request.stride) {
        encodeWindows(tokenizer, request, row.first, index, *this);
      } else {
        encoder.encode(row);
      }
    }
  } catch (Error& error) {
    if (error.offset && !request.givesOffsets) {
      // Only a run with offsets can carry the position back to the input. It fails in the same place.
      Request located = request;
      located.givesOffsets = true;
      encode(tokenizer, bytes, entries, located);
    }
    error.row = index;
    throw;
  }
  if (request.padding != Padding::kNone) pad(*this, request);
}

void Batch::clear() {
  sink.ids.clear();
  sink.spans.clear();
  narrowIds.clear();
  types.clear();
  rows.clear();
  places.clear();
  notices.clear();
}

void Batch::recycle() {
  for (TokenSink* tokens : {&sink, &uncut}) {
    tokens->ids.recycle();
    tokens->spans.recycle();
    tokens->lossy.recycle();
    tokens->notices.recycle();
  }
  narrowIds.recycle();
  types.recycle();
  rows.recycle();
  places.recycle();
  notices.recycle();
}

}  // namespace scitok
