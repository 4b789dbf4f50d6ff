#include <algorithm>

#include "core/error.h"
#include "pipeline/tokenizer.h"

namespace scitok {
namespace {

// A special token shows if it stands for input: the unknown, or one that looks like text, as GENA-LM's "-".
bool isMarkup(const Tokenizer& tokenizer, Id id) {
  const auto& special = tokenizer.specialIds;
  const Framing& framing = tokenizer.framing;
  if (std::ranges::count(framing.opening, id) + std::ranges::count(framing.closing, id) > 0) return true;
  if (!tokenizer.vocabulary->isSpecial(id)) return false;
  if (id == special[kUnk]) return id == special[kBos] || id == special[kEos];
  const std::string_view text = tokenizer.vocabulary->textOf(id);
  const bool bracketed =
      (text.starts_with('<') && text.ends_with('>')) || (text.starts_with('[') && text.ends_with(']'));
  return bracketed || std::ranges::count(special, id) > 0;
}

}  // namespace

std::string decode(const Tokenizer& tokenizer, std::span<const Id> ids, bool keepsSpecialTokens) {
  Scratch<Id> shown;
  for (const Id id : ids) {
    if (!tokenizer.vocabulary->has(id)) {
      fail(ErrorCode::kInvalidArgument, {"id ", id, " at index ", shown.size(), " is not in the vocabulary"});
    }
    shown.push(!keepsSpecialTokens && isMarkup(tokenizer, id) ? kNoId : id);
  }
  const bool spaced = tokenizer.kind == Kind::kText || tokenizer.kind == Kind::kExpression;
  return tokenizer.decoder->decode(shown.from(0), *tokenizer.vocabulary, spaced ? " " : "");
}

}  // namespace scitok
