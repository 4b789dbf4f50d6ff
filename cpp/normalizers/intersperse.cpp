#include "core/utf8.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

class Intersperse final : public Normalizer {
 public:
  Intersperse(std::string_view separator, std::span<const std::string> tags)
      : separator_(separator), tags_(tags.begin(), tags.end()) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    if (tags_.empty()) return separate(text, spanOf(utf8::sizeAt(text, 0), text.size()), rewrite);
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = std::min(text.size(), text.find('\n', start));
      editLine(text.substr(0, end), start, rewrite);
    }
  }

  void editLine(std::string_view text, size_t at, Rewrite& rewrite) const {
    // A closing tag that was not found is not looked for again, which keeps many unclosed tags linear.
    Scratch<uint8_t> isMissing;
    isMissing.assign(tags_.size(), 0);
    for (; at < text.size(); ++at) {
      for (size_t tag = 0; tag + 1 < tags_.size(); tag += 2) {
        if (isMissing[tag] != 0 || !text.substr(at).starts_with(tags_[tag])) continue;
        const size_t start = at + tags_[tag].size();
        const size_t end = text.find(tags_[tag + 1], start);
        if (end == std::string_view::npos) {
          isMissing[tag] = 1;
          continue;
        }
        separate(text, spanOf(start, end + 1), rewrite);
        at = end + tags_[tag + 1].size() - 1;
        break;
      }
    }
  }

  // Puts the separator before each character that starts in the range.
  void separate(std::string_view text, Span range, Rewrite& rewrite) const {
    for (size_t at = range.start; at < range.end; at += utf8::sizeAt(text, at))
      rewrite.replace(at, at, separator_);
  }

  std::string separator_;
  std::vector<std::string> tags_;
};

}  // namespace

NormalizerPtr makeIntersperse(std::string_view separator, std::span<const std::string> tags) {
  return std::make_unique<Intersperse>(separator, tags);
}

}  // namespace scitok
