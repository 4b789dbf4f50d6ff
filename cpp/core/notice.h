#pragma once

#include "core/types.h"

namespace scitok {

enum class NoticeCode : uint8_t {
  kUnknown,
  kDropped,
  kReplaced,
  kOutOfRange,
  kExtraSpecial,
  kMaskLost,
  kTooLong,
  kTruncated,
  kWrongUnit,
  kWrongLength,
  kAlreadySplit,
  kWrongForm,
  kMended
};

// What only a stage can know of a notice. Other causes are told from the input, by
// js/src/notices/diagnose.ts.
enum class NoticeCause : uint8_t {
  kUnspecified,
  kReadAsPadding,  // the pad token stands in for an unknown
  kLowerCased,     // lower-casing turned one token of the vocabulary into another
  kNotSequence,    // a byte that is no part of a sequence became a token
  kLetterCase,
  kTOrU,
  kWhiteSpace,
  kDigit,
  kStop,
  kSpelling,
  kFastaTitle,
  kThreeLetterCodes,
};

inline uint32_t bitOf(NoticeCause cause) { return 1U << static_cast<uint8_t>(cause); }

// What befell a span of text.
struct Notice {
  Span span;
  NoticeCode code;
  NoticeCause cause = NoticeCause::kUnspecified;
};

}  // namespace scitok
