#include "normalizers/intersperse.h"

#include "core/utf8.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

class Intersperse final : public Normalizer {
 public:
  Intersperse(std::string_view separator, std::span<const std::string> tags)
      : separator_(separator), tags_(tags.begin(), tags.end()) {}

  // The separator goes before each character that starts in one of these ranges.
  void findRanges(std::string_view text, Buffer<Span>& ranges) const {
    if (tags_.empty()) return ranges.push(spanOf(utf8::sizeAt(text, 0), text.size()));
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = std::min(text.size(), text.find('\n', start));
      findInLine(text.substr(0, end), start, ranges);
    }
  }

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    Scratch<Span> ranges;
    findRanges(text, ranges);
    for (const Span range : ranges) {
      for (size_t at = range.start; at < range.end; at += utf8::sizeAt(text, at))
        rewrite.replace(at, at, separator_);
    }
  }

  void findInLine(std::string_view text, size_t at, Buffer<Span>& ranges) const {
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
        ranges.push(spanOf(start, end + 1));
        at = end + tags_[tag + 1].size() - 1;
        break;
      }
    }
  }

  std::string separator_;
  std::vector<std::string> tags_;
};

class SeparatorCuts final : public Stage {
 public:
  SeparatorCuts(std::string_view separator, std::span<const std::string> tags, const ByteKernel& letters)
      : intersperse_(separator, tags), letters_(letters) {}

  void apply(const Segment& segment, const Encoder& next, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    Scratch<Span> ranges;
    intersperse_.findRanges(text, ranges);
    // An accent can join the separator's last letter, and then nothing is cut there.
    for (const Span range : ranges) {
      if (utf8::findNonAscii(slice(text, range.start, range.end)) < range.size())
        return intersperse_.apply(segment, next, sink);
    }
    size_t done = 0;
    for (const Span range : ranges) {
      for (size_t at = range.start; at < range.end; ++at) {
        encodePart(next, segment, done, at, sink);
        // The range's last character begins a longer part.
        const std::string_view rest = slice(text, at, range.end - 1);
        const size_t count = letters_.run(rest, sink.ids.room(rest.size()));
        sink.acceptRun(count, segment.span(at, at + 1), 1);
        done = at += count;
      }
    }
    encodePart(next, segment, done, text.size(), sink);
  }

 private:
  Intersperse intersperse_;
  ByteKernel letters_;
};

}  // namespace

NormalizerPtr makeIntersperse(std::string_view separator, std::span<const std::string> tags) {
  return std::make_unique<Intersperse>(separator, tags);
}

StagePtr makeSeparatorCuts(std::string_view separator, std::span<const std::string> tags,
                           const ByteKernel& letters) {
  return std::make_unique<SeparatorCuts>(separator, tags, letters);
}

}  // namespace scitok
