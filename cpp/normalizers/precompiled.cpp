#include <optional>

#include "core/error.h"
#include "core/short_key.h"
#include "core/utf8.h"
#include "normalizers/loss.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

// The map is a 32-bit size, a darts-clone trie of that size, and NUL-ended replacements that it points into.
class CharacterMap {
 public:
  explicit CharacterMap(std::string_view map) {
    const size_t trieBytes = map.size() >= 4 ? loadBytes<uint32_t>(map, 0) : 0;
    if (trieBytes == 0 || trieBytes % 4 != 0 || trieBytes > map.size() - 4 ||
        !utf8::isValid(map.substr(4 + trieBytes))) {
      fail(ErrorCode::kInvalidModel, {"the precompiled character map is cut or malformed"});
    }
    units_.resize(trieBytes / 4);
    std::memcpy(units_.data(), &map[4], trieBytes);
    replacements_ = map.substr(4 + trieBytes);
  }

  struct Match {
    size_t size = 0;  // 0 for none
    std::string_view replacement;
  };

  // The shortest or the longest key that begins `text`.
  [[nodiscard]] Match find(std::string_view text, bool takesLongest) const {
    Match match;
    uint32_t node = offsetOf(unitAt(0));
    for (size_t at = 0; at < text.size() && (takesLongest || match.size == 0); ++at) {
      const uint8_t byte = byteAt(text, at);
      const uint32_t unit = unitAt(node ^= byte);
      if (byte == 0 || (unit & 0x800000FF) != byte) break;
      node ^= offsetOf(unit);
      if ((unit & 0x100) != 0) match = {at + 1, replacementAt(unitAt(node) & 0x7FFFFFFF)};
    }
    return match;
  }

 private:
  static uint32_t offsetOf(uint32_t unit) { return (unit >> 10) << ((unit & 0x200) >> 6); }
  [[nodiscard]] uint32_t unitAt(uint32_t index) const { return index < units_.size() ? units_[index] : 0; }

  [[nodiscard]] std::string_view replacementAt(size_t start) const {
    if (start >= replacements_.size() || utf8::isContinuation(replacements_[start])) {
      fail(ErrorCode::kInvalidModel, {"the precompiled character map points outside its replacements"});
    }
    return replacements_.c_str() + start;
  }

  std::vector<uint32_t> units_;
  std::string replacements_;
};

// As Hugging Face applies the map, which is not quite as SentencePiece does: a grapheme cluster of under
// six bytes is replaced whole if a key begins it, and any other one a character at a time.
class Precompiled final : public Normalizer {
 public:
  explicit Precompiled(std::string_view map) : map_(map), graphemes_(host::compile("\\X")) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    // Two neighbouring ASCII characters are in separate clusters, unless they are CR and LF.
    const auto mayJoin = [&](size_t at) {
      return (byteAt(text, at - 1) | byteAt(text, at)) >= 0x80 || (text[at - 1] == '\r' && text[at] == '\n');
    };
    Scratch<Span> clusters;
    for (size_t start = 0, end = 0; start < text.size(); start = end) {
      for (++end; end < text.size() && mayJoin(end);) ++end;
      if (end - start <= 2) {
        editCluster(text, start, end, rewrite);
        continue;
      }
      clusters.clear();
      graphemes_->findAll(slice(text, start, end), clusters);
      for (const Span cluster : clusters)
        editCluster(text, start + cluster.start, start + cluster.end, rewrite);
    }
  }

  void editCluster(std::string_view text, size_t start, size_t end, Rewrite& rewrite) const {
    const auto replaced = [&](size_t from, size_t to) {
      const CharacterMap::Match match = map_.find(slice(text, from, to), false);
      if (match.size == 0) return false;
      replaceAndReport(rewrite, from, to, match.replacement);
      // Hugging Face keeps no record of a deletion at the start, which Metaspace then cannot see.
      rewrite.forgetDeletedStart();
      return true;
    };
    if (end - start < 6 && (replaced(start, end) || start + utf8::sizeAt(text, start) == end)) return;
    for (size_t at = start; at < end; at += utf8::sizeAt(text, at)) replaced(at, at + utf8::sizeAt(text, at));
  }

  CharacterMap map_;
  PatternPtr graphemes_;
};

// As SentencePiece applies it: the longest key at each place.
class LongestKeys final : public Normalizer {
 public:
  explicit LongestKeys(std::string_view map) : map_(map) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
      const CharacterMap::Match match = map_.find(text.substr(at), true);
      end = at + match.size;
      if (match.size > 0 && (end == text.size() || !utf8::isContinuation(text[end]))) {
        replaceAndReport(rewrite, at, end, match.replacement);
      } else {
        end = at + utf8::sizeAt(text, at);
      }
    }
  }

  CharacterMap map_;
};

}  // namespace

NormalizerPtr makePrecompiled(std::string_view map, bool followsSentencePiece) {
  if (followsSentencePiece) return std::make_unique<LongestKeys>(map);
  return std::make_unique<Precompiled>(map);
}

}  // namespace scitok
