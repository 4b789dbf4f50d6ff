#include <charconv>

#include "records/record_reader.h"

namespace scitok {
namespace {

// The number before "bp" or "aa" in a LOCUS line.
std::optional<uint64_t> statedLength(std::string_view locus) {
  std::string_view previous;
  for (locus = trimBlanks(locus); !locus.empty(); locus = trimBlanks(locus.substr(previous.size()))) {
    const std::string_view word = firstWord(locus);
    uint64_t length = 0;
    if ((word == "bp" || word == "aa") &&
        std::from_chars(previous.data(), previous.data() + previous.size(), length).ec == std::errc())
      return length;
    previous = word;
  }
  return std::nullopt;
}

// Editors and annotation tools fill the field of a record that has none with "." or "unknown", as in
// "<unknown id>" and "unknown.1".
bool isAccession(std::string_view word) {
  if (word.empty() || word.front() == '.' || word.front() == '<') return false;
  word = word.substr(0, word.find('.'));
  return !std::ranges::equal(word, std::string_view("unknown"), {},
                             [](char letter) { return letter | 0x20; });
}

// A record's id is its accession with the version, or else its accession, or else its locus name.
class GenBankReader final : public RecordReader {
 public:
  using RecordReader::RecordReader;

 private:
  void readLine(std::string_view line) override {
    if (trimBlanks(line).empty()) return;
    const std::string_view keyword = line.substr(0, line.find_first_of(kBlanks));
    const std::string_view value = trimBlanks(line.substr(keyword.size()));
    if (keyword == "LOCUS") {
      finishUnclosed();
      beginRecord(firstWord(value));
      length_ = statedLength(value);
      started_ = true;
    } else if (!inRecord()) {
      // The files of a release begin with a few lines about it.
      if (started_) reject({"a GenBank record must begin with LOCUS, not with ", quote(line)});
      hasPreamble_ = true;
    } else if (keyword == "//") {
      finishRecord();
    } else if (inSequence_) {
      appendSequence(line, " \t0123456789", "/");
    } else if (keyword == "ORIGIN") {
      inSequence_ = true;
      startSequenceOnNextLine();
    } else if (keyword == "DEFINITION") {
      retitle(value);
    } else if ((keyword == "ACCESSION" || keyword == "VERSION") && isAccession(firstWord(value))) {
      rename(value);
    }
  }

  void finishRecord() {
    if (!std::exchange(inSequence_, false)) reject({"the record has no ORIGIN section, and so no sequence"});
    if (length_ && *length_ != sequenceSize())
      reject({"LOCUS states ", *length_, " letters, but the sequence has ", sequenceSize()});
    endRecord();
  }

  // A record that was copied without its "//" is whole if it is as long as LOCUS states.
  void finishUnclosed() {
    if (!inRecord()) return;
    if (!inSequence_ || length_ != sequenceSize()) reject({"the record is cut: it does not end with \"//\""});
    finishRecord();
  }

  void readEnd() override {
    finishUnclosed();
    if (hasPreamble_ && !started_) reject({"no line begins with LOCUS, so this is not GenBank"});
  }

  bool hasPreamble_ = false;
  bool started_ = false;
  bool inSequence_ = false;
  std::optional<uint64_t> length_;
};

}  // namespace

std::unique_ptr<RecordReader> makeGenBankReader(const ReadingOptions& options) {
  return std::make_unique<GenBankReader>(options);
}

}  // namespace scitok
