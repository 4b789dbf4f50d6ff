#include "text/offsets.h"

#include "core/utf8.h"

namespace scitok {
namespace {

uint32_t unitsLedBy(uint8_t byte) {
  if (utf8::isContinuation(byte)) return 0;
  return byte >= 0xF0 ? 2 : 1;
}

}  // namespace

uint32_t Utf16Offsets::at(size_t byte) {
  while (byte_ < byte) unit_ += unitsLedBy(byteAt(text_, byte_++));
  while (byte_ > byte) unit_ -= unitsLedBy(byteAt(text_, --byte_));
  return unit_;
}

Span Utf16Offsets::of(Span bytes) {
  const uint32_t start = at(bytes.start < text_.size() ? utf8::startOf(text_, bytes.start) : bytes.start);
  return {start, bytes.empty() ? start : at(bytes.end)};
}

}  // namespace scitok
