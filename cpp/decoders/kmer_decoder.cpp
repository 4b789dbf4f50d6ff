#include "core/utf8.h"
#include "decoders/decoder.h"

namespace scitok {
namespace {

bool isKmer(Id id, const Vocabulary& vocabulary) { return id != kNoId && !vocabulary.isSpecial(id); }

class KmerDecoder final : public Decoder {
 public:
  KmerDecoder(size_t k, std::optional<size_t> step) : k_(k), step_(step) {}

  [[nodiscard]] std::unique_ptr<Decoder> copy() const override {
    return std::make_unique<KmerDecoder>(k_, step_);
  }

  void decode(std::span<const Id> ids, bool isLast, const Vocabulary& vocabulary, std::string_view /*space*/,
              std::string& out) override {
    if (!step_) {
      for (const Id id : ids) {
        if (!held_.empty() && !mayOverlap(held_.back(), id, vocabulary)) step_ = k_;
        held_.push(id);
      }
      if (!step_ && !isLast) return;
      ids = held_.from(0);
    }
    for (const Id id : ids) {
      if (id == kNoId) {
        written_ = 0;
        continue;
      }
      // An unknown or a mask takes the place of one k-mer.
      std::string_view text = vocabulary.textOf(id);
      if (isKmer(id, vocabulary)) text.remove_prefix(utf8::advance(text, 0, std::exchange(written_, k_)));
      out += text;
      written_ -= std::min(written_, step_.value_or(1));
    }
  }

 private:
  [[nodiscard]] bool mayOverlap(Id left, Id right, const Vocabulary& vocabulary) const {
    if (!isKmer(left, vocabulary) || !isKmer(right, vocabulary)) return true;
    const std::string_view text = vocabulary.textOf(left);
    return text.size() == k_ && vocabulary.textOf(right).starts_with(text.substr(1));
  }

  size_t k_;
  std::optional<size_t> step_;
  Buffer<Id> held_;     // while the step is not known
  size_t written_ = 0;  // how much of the next k-mer is already there
};

}  // namespace

DecoderPtr makeKmerDecoder(size_t k, std::optional<size_t> step) {
  return std::make_unique<KmerDecoder>(k, step);
}

}  // namespace scitok
