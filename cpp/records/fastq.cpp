#include "core/types.h"
#include "records/record_reader.h"

namespace scitok {
namespace {

// Sequence and quality may both be wrapped, and a quality line may begin with "@". So a record ends when
// its quality is as long as its sequence. The scores themselves are not looked at.
class FastqReader final : public RecordReader {
 public:
  using RecordReader::RecordReader;

 private:
  void readLine(std::string_view line) override {
    if (inQuality_) return readQuality(line);
    line = trimBlanks(line);
    if (line.empty()) return;
    if (!inRecord()) {
      if (line.front() == '#' && !started_) return;
      if (line.front() != '@') reject({"a FASTQ record must begin with \"@\", not with ", quote(line)});
      started_ = true;
      beginRecord(line.substr(1));
      expectLetters(true);
    } else if (line.front() != '+') {
      appendSequence(line, "", "@");
    } else {
      if (line.size() > 1 && line.substr(1) != name())
        reject({R"(the title after "+" differs from the one after "@")"});
      expectLetters(false);
      inQuality_ = true;
      qualitySize_ = 0;
      readQuality("");
    }
  }

  // Four lines that end in a line feed, of which the third is a lone "+".
  size_t readPlainRecords(std::string_view text) override {
    size_t at = 0;
    while (started_ && at < text.size() && text[at] == '@') {
      const size_t titleEnd = findLineEnd(text, at);
      if (titleEnd == text.size() || text[titleEnd] != '\n') break;
      const std::string_view letters = slice(text, titleEnd + 1, findLineEnd(text, titleEnd + 1));
      const size_t quality = titleEnd + 1 + letters.size() + 3;
      const size_t end = quality + letters.size();
      const bool isPlain = end < text.size() && text[quality - 3] == '\n' && text[quality - 2] == '+' &&
                           text[quality - 1] == '\n' && byteAt(text, quality) < 128 &&
                           findLineEnd(text, quality) == end && text[end] == '\n';
      if (!isPlain || !addRecord(slice(text, at + 1, titleEnd), letters, 4)) break;
      at = end + 1;
    }
    return at;
  }

  void readQuality(std::string_view line) {
    qualitySize_ += qualitySize_ + line.size() > sequenceSize() ? trimBlanks(line).size() : line.size();
    if (qualitySize_ > sequenceSize())
      reject({"the quality is not as long as the sequence, which has ", sequenceSize(), " letters"});
    if (qualitySize_ < sequenceSize()) return;
    inQuality_ = false;
    endRecord();
  }

  void readEnd() override {
    if (inRecord())
      reject({"the file ends before the ",
              inQuality_ ? "quality is as long as the sequence" : "line with \"+\""});
  }

  bool started_ = false;
  bool inQuality_ = false;
  uint64_t qualitySize_ = 0;
};

}  // namespace

std::unique_ptr<RecordReader> makeFastqReader(const ReadingOptions& options) {
  return std::make_unique<FastqReader>(options);
}

}  // namespace scitok
