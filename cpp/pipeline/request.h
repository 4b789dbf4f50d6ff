#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace scitok {

// What the bytes of an input hold.
enum class InputForm : uint8_t {
  kAscii,         // from strings, so positions count UTF-16 units, as for the next two
  kString,        // valid UTF-8
  kBrokenString,  // in which U+FFFD has taken the place of lone surrogates
  kBytes,         // unchecked; positions count bytes
  kFloat64,
  kFloat32,
  kTpm,  // float64 values that are yet to become log10(1 + x)
};

// A kMask holds ascending 32-bit positions, which take the place of the request's.
enum class InputRole : uint8_t { kFirst, kSecond, kMask };

// An entry in the table of a batch. A row is a kFirst, then perhaps a kSecond, then perhaps a kMask.
struct InputEntry {
  uint32_t start;  // in bytes; numbers are aligned to their size
  uint32_t end;
  InputForm form;
  InputRole role = InputRole::kFirst;
};

// One sequence, or the values of one sample.
struct Input {
  std::string_view bytes;
  InputForm form = InputForm::kBytes;
  // Ascending positions, in the units of `form`. The tokens that cover them become the mask id.
  std::span<const uint32_t> masked;
};

// kRectangle is kMaxLength, or the longest row if that is longer.
enum class Padding : uint8_t { kNone, kLongest, kMaxLength, kRectangle };
enum class Truncation : uint8_t { kNone, kLongestFirst, kOnlyFirst, kOnlySecond };

// The options of one call, already checked, with the model's defaults filled in.
struct Request {
  // Whether the framing's special tokens go before and after a sequence. A pair has all of them or none.
  bool addsOpening = true;
  bool addsClosing = true;
  bool cleans = false;
  // What the result holds beside the ids. None of these changes an id.
  bool givesOffsets = false;
  bool givesNotices = false;
  bool givesTypes = false;

  Truncation truncation = Truncation::kNone;
  bool truncatesLeft = false;
  Padding padding = Padding::kNone;
  bool padsLeft = false;
  int32_t padId = 0;
  // At least the number of special tokens. Required to truncate, for windows, and for kMaxLength and
  // kRectangle.
  std::optional<uint32_t> maxLength;
  // If set, the rows of the result are windows that share this many tokens, which must be fewer than a window
  // has room for. There is then no pair, truncation, padding or token type.
  std::optional<uint32_t> stride;
  // For each row that has no mask of its own.
  std::span<const uint32_t> masked;
};

}  // namespace scitok
