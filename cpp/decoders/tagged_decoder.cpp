#include <algorithm>

#include "decoders/decoder.h"
#include "text/tags.h"

namespace scitok {
namespace {

std::string_view withoutPrefix(std::string_view token) {
  const bool prefixed = token.size() > 3 && token[0] == '<' && token[2] == '>' &&
                        std::string_view("madri").find(token[1]) != std::string_view::npos;
  return prefixed ? token.substr(3) : token;
}

// The tag that a token opens or closes, if any.
const Tag* tagOf(std::string_view token) {
  if (token.size() < 5 || token.front() != '<' || token.back() != '>') return nullptr;
  const std::string_view name = slice(token, token[1] == '/' ? 2 : 1, token.size() - 1);
  const auto* tag = std::ranges::find(kEntityTags, name, &Tag::name);
  return tag != kEntityTags.end() ? tag : nullptr;
}

class TaggedDecoder final : public Decoder {
 public:
  explicit TaggedDecoder(DecoderPtr prose) : prose_(std::move(prose)) {}

  [[nodiscard]] std::string decode(std::span<const Id> ids, const Vocabulary& vocabulary,
                                   std::string_view space) const override {
    std::string text;
    size_t proseStart = 0;
    const auto endProse = [&](size_t end) {
      if (proseStart < end)
        text += prose_->decode(ids.subspan(proseStart, end - proseStart), vocabulary, space);
      proseStart = end + 1;
    };
    bool inFormula = false;
    bool afterItem = false;
    for (size_t i = 0; i < ids.size(); ++i) {
      if (ids[i] == kNoId) continue;
      const std::string_view token = vocabulary.textOf(ids[i]);
      if (!inFormula && vocabulary.added().find(token) == kNoId) continue;
      endProse(i);
      const Tag* tag = tagOf(token);
      if (tag != nullptr) inFormula = tag->entity == Entity::kFormula && token[1] != '/';
      const bool isItem = inFormula && tag == nullptr;
      if (isItem && afterItem) text += ' ';
      afterItem = isItem;
      text += withoutPrefix(token);
    }
    endProse(ids.size());
    return text;
  }

 private:
  DecoderPtr prose_;
};

}  // namespace

DecoderPtr makeTaggedDecoder(DecoderPtr prose) { return std::make_unique<TaggedDecoder>(std::move(prose)); }

}  // namespace scitok
