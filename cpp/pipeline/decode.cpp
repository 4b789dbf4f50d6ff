#include "pipeline/decode.h"

#include <algorithm>

#include "core/error.h"

namespace scitok {
namespace {

// A special token shows if it stands for input: the unknown, the mask, or one that looks like text, as
// GENA-LM's "-".
bool isMarkup(const Tokenizer& tokenizer, Id id) {
  const auto& special = tokenizer.specialIds;
  const Framing& framing = tokenizer.framing;
  if (std::ranges::count(framing.opening, id) + std::ranges::count(framing.closing, id) > 0) return true;
  if (!tokenizer.vocabulary->isSpecial(id)) return false;
  if (id == special[kUnk]) return id == special[kBos] || id == special[kEos];
  if (id == special[kMask]) return std::ranges::count(special, id) > 1;
  const std::string_view text = tokenizer.vocabulary->textOf(id);
  const bool bracketed =
      (text.starts_with('<') && text.ends_with('>')) || (text.starts_with('[') && text.ends_with(']'));
  return bracketed || std::ranges::count(special, id) > 0;
}

}  // namespace

DecodeStream::DecodeStream(const Tokenizer& tokenizer, bool keepsSpecialTokens)
    : tokenizer_(tokenizer), decoder_(tokenizer.decoder->copy()), keepsSpecialTokens_(keepsSpecialTokens) {}

std::string DecodeStream::next(std::span<const Id> ids, bool isLast) {
  Scratch<Id> shown;
  for (size_t index = count_; const Id id : ids) {
    if (!tokenizer_.vocabulary->has(id))
      fail(ErrorCode::kInvalidArgument, {"id ", id, " at index ", index, " is not in the vocabulary"});
    const bool endsSequence = isMarkup(tokenizer_, id);
    if (!endsSequence || keepsSpecialTokens_) shown.push(id);
    if (endsSequence) shown.push(kNoId);
    ++index;
  }
  count_ += ids.size();
  const bool spaced = tokenizer_.kind == Kind::kText || tokenizer_.kind == Kind::kExpression;
  std::string text;
  decoder_->decode(shown.from(0), isLast, *tokenizer_.vocabulary, spaced ? " " : "", text);
  return text;
}

std::string decode(const Tokenizer& tokenizer, std::span<const Id> ids, bool keepsSpecialTokens) {
  return DecodeStream(tokenizer, keepsSpecialTokens).next(ids, true);
}

}  // namespace scitok
