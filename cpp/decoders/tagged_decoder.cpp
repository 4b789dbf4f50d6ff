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
  explicit TaggedDecoder(DecoderPtr prose) : unusedProse_(std::move(prose)) {}

  [[nodiscard]] std::unique_ptr<Decoder> copy() const override {
    return std::make_unique<TaggedDecoder>(unusedProse_->copy());
  }

  void decode(std::span<const Id> ids, bool isLast, const Vocabulary& vocabulary, std::string_view space,
              std::string& out) override {
    size_t proseStart = 0;
    const auto decodeProse = [&](size_t end, bool endsProse) {
      if (!prose_ && proseStart < end) prose_ = unusedProse_->copy();
      if (prose_)
        prose_->decode(ids.subspan(proseStart, end - proseStart), endsProse, vocabulary, space, out);
      if (endsProse) prose_.reset();
      proseStart = end + 1;
    };
    for (size_t i = 0; i < ids.size(); ++i) {
      if (ids[i] == kNoId) continue;
      const std::string_view token = vocabulary.textOf(ids[i]);
      if (!inFormula_ && vocabulary.added().find(token) == kNoId) continue;
      decodeProse(i, true);
      const Tag* tag = tagOf(token);
      if (tag != nullptr) inFormula_ = tag->entity == Entity::kFormula && token[1] != '/';
      const bool isItem = inFormula_ && tag == nullptr;
      if (std::exchange(afterItem_, isItem) && isItem) out += ' ';
      out += withoutPrefix(token);
    }
    decodeProse(ids.size(), isLast);
  }

 private:
  DecoderPtr unusedProse_;
  std::unique_ptr<Decoder> prose_;  // each stretch of prose is decoded as a text of its own
  bool inFormula_ = false;
  bool afterItem_ = false;
};

}  // namespace

DecoderPtr makeTaggedDecoder(DecoderPtr prose) { return std::make_unique<TaggedDecoder>(std::move(prose)); }

}  // namespace scitok
