#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace scitok {

// What the bytes of a batch hold. In the order of `InputForm` in js/src/engine/protocol.ts.
enum class InputForm : uint8_t {
  kAscii,         // from strings, so positions count UTF-16 units, as for the next two
  kString,        // valid UTF-8
  kBrokenString,  // in which U+FFFD has taken the place of lone surrogates
  kBytes,         // unchecked; positions count bytes
  kFloat64,
  kFloat32,
  kTpm,  // float64 values that are yet to become log10(1 + x)
};

struct Input {
  uint32_t start;  // in bytes; values are aligned to their size
  uint32_t end;
  uint32_t form;  // an InputForm
};

enum class Padding : uint8_t { kNone, kLongest, kMaxLength, kRectangle };

// The options of one call, already checked, with the model's defaults filled in.
struct Request {
  bool opens = true;
  bool closes = true;
  bool tracks = false;  // for offsets and notices
  bool cleans = false;
  bool truncates = false;
  bool truncatesLeft = false;
  bool padsLeft = false;
  // The caller cuts windows, so no length is too long.
  bool unbounded = false;
  // kRectangle is kMaxLength, or the longest row if that is longer.
  Padding padding = Padding::kNone;
  int32_t padId = 0;
  // At least the number of special tokens. Required to truncate, and for kMaxLength and kRectangle.
  std::optional<uint32_t> maxLength;
  std::span<const uint32_t> masked;  // ascending
};

}  // namespace scitok
