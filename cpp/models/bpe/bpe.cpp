#include "models/bpe/bpe.h"

#include "core/limits.h"
#include "core/utf8.h"
#include "models/bpe/alphabet.h"
#include "models/bpe/backtracker.h"
#include "models/bpe/word_cache.h"
#include "models/models.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

// Picks, for each word, the quickest way that gives what `Alphabet::spell` and `mergeSymbols` would.
class Bpe final : public Encoder {
 public:
  Bpe(const TokenMap& tokens, BpeOptions options)
      : options_(std::move(options)), table_(std::move(options_.merges)), alphabet_(tokens, options_) {
    if (const auto texts = alphabet_.texts(table_.merges())) {
      backtracker_ = Backtracker::over(*texts, table_, options_.byteLevel);
      if (!options_.ignoresMerges) findSeams(*texts);
    }
  }

  void encodeWords(const Segment& segment, std::span<const Span> words, TokenSink& sink) const override {
    if (!isSeam_.empty()) return Encoder::encodeWords(segment, words, sink);
    for (const Span word : words) {
      if (!word.empty()) encodeWord(segment.part(word.start, word.end), sink);
    }
  }

  void encode(const Segment& segment, TokenSink& sink) const override {
    for (size_t start = 0, end = 0; start < segment.size(); start = end) {
      end = isSeam_.empty() ? segment.size() : nextSeam(segment.text, start);
      encodeWord(segment.part(start, end), sink);
    }
  }

 private:
  // Between two bytes that no merge joins, text can be cut without changing an id. That finds the words in
  // text that no splitter has cut, and sets a run of N apart from the bases around it.
  void findSeams(std::span<const std::string> texts) {
    std::array<bool, 256> independent{};
    for (size_t byte = 0; byte < 256; ++byte) independent[byte] = alphabet_.isIndependent(byte);
    isSeam_.resize(size_t{256} * 256);
    for (size_t pair = 0; pair < isSeam_.size(); ++pair) {
      const bool insideCharacter = !options_.byteLevel && utf8::isContinuation(pair % 256);
      isSeam_[pair] = independent[pair / 256] && independent[pair % 256] && !insideCharacter ? 1 : 0;
    }
    for (const Merge& merge : table_.merges()) {
      const auto last = static_cast<uint8_t>(texts[merge.left].back());
      isSeam_[(last * 256) + byteAt(texts[merge.right], 0)] = 0;
    }

    std::string seamless;
    for (const char letter : std::string_view("ACGTDEFHIKLMNPQRSVWY")) {
      seamless += letter;
      const auto meetsAtSeam = [&](char other) { return isSeam(letter, other) || isSeam(other, letter); };
      if (std::ranges::any_of(seamless, meetsAtSeam)) seamless.pop_back();
    }
    for (size_t byte = 0; byte <= 128; ++byte) {
      if (seamless.find(static_cast<char>(byte)) == std::string::npos) besideSeam_.add(byte);
    }
  }

  [[nodiscard]] bool isSeam(uint8_t before, uint8_t after) const {
    return isSeam_[(before * 256) + after] != 0;
  }

  // The first seam after `at`, or the end.
  [[nodiscard]] size_t nextSeam(std::string_view text, size_t at) const {
    // A word that goes on for long is mostly a sequence, which can be crossed in vectors.
    for (;; at = std::max(at + 1, besideSeam_.find(text, at)) - 1) {
      for (const size_t stop = std::min(at + (2 * kLanes), text.size() - 1); at < stop; ++at) {
        if (isSeam(text[at], text[at + 1])) return at + 1;
      }
      if (at + 1 == text.size()) return text.size();
    }
  }

  [[gnu::always_inline]] void encodeWord(const Segment& word, TokenSink& sink) const {
    if (word.size() == 1) {
      if (const Id id = alphabet_.single(word.text[0]); id != kNoId) return sink.push(id, word.span());
    }
    if (word.size() > WordCache::kLongestWord) return encodeLongWord(word, sink);

    const WordCache::Key key(word.text);
    WordCache::Slot& slot = cache_.slotFor(key, word.size());
    if (slot.holds(key, word.size())) return slot.replay(word, sink);
    encodeNewWord(word, slot, sink);
  }

  [[gnu::noinline]] void encodeNewWord(const Segment& word, WordCache::Slot& slot, TokenSink& sink) const {
    Scratch<Symbol> symbols;
    if (merge(word, symbols, sink)) slot.store(WordCache::Key(word.text), word.size(), symbols.from(0));
  }

  [[gnu::noinline]] void encodeLongWord(const Segment& word, TokenSink& sink) const {
    if (wholeToken(word) == kNoId && backtracker_ && backtracker_->encode(word, sink)) return;
    Scratch<Symbol> symbols;
    merge(word, symbols, sink);
  }

  [[nodiscard]] Id wholeToken(const Segment& word) const {
    return options_.ignoresMerges && word.size() <= limits::kMergedTokenBytes ? alphabet_.find(word.text)
                                                                              : kNoId;
  }

  // Returns whether nothing was lost.
  bool merge(const Segment& word, Buffer<Symbol>& symbols, TokenSink& sink) const {
    bool whole = true;
    if (const Id id = wholeToken(word); id != kNoId) {
      symbols.push({id, spanOf(0, word.size())});
    } else {
      whole = alphabet_.spell(word, symbols, sink);
      mergeSymbols(table_, symbols);
    }
    for (const Symbol& symbol : symbols) {
      const Span span = word.span(symbol.span.start, symbol.span.end);
      pushOrUnknown(sink, symbol.unknown ? kNoId : symbol.id, symbol.id, span);
    }
    return whole;
  }

  BpeOptions options_;
  MergeTable table_;
  Alphabet alphabet_;
  std::unique_ptr<Backtracker> backtracker_;
  std::vector<uint8_t> isSeam_;  // by pair of bytes; empty if words must stay whole
  ByteSet besideSeam_;           // each seam has one of these on a side
  mutable WordCache cache_;
};

}  // namespace

EncoderPtr makeBpe(const TokenMap& tokens, BpeOptions options) {
  // GROVER lists merges with the empty token. They never apply, but would rule out the quick ways.
  if (const Id empty = tokens.find(""); empty != options.unknown)
    std::erase_if(options.merges,
                  [&](const Merge& merge) { return merge.left == empty || merge.right == empty; });
  return std::make_unique<Bpe>(tokens, std::move(options));
}

}  // namespace scitok
