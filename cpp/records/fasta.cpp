#include <algorithm>

#include "records/record_reader.h"

namespace scitok {
namespace {

constexpr std::string_view kDigits = "0123456789";

// What BioMart and pandas write in the place of a sequence, without its spaces.
constexpr std::array<std::string_view, 6> kPlaceholders{
    "Sequenceunavailable", "NoUTRisannotatedforthistranscript", "nan", "NaN", "None", "N/A"};

// Rows of an HH-suite alignment that describe its columns.
constexpr std::array<std::string_view, 5> kAnnotations{"ss_pred", "ss_conf", "ss_dssp", "sa_dssp", "aa_dssp"};

bool isAmong(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool hasAny(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

bool hasOnly(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

bool isLowerCase(char character) { return character >= 'a' && character <= 'z'; }

// A3M writes an insertion in lower case, and A2M pads the other rows with dots.
bool isInsertion(char character) { return isLowerCase(character) || character == '.'; }

class FastaReader final : public RecordReader {
 public:
  using RecordReader::RecordReader;

 private:
  void readLine(std::string_view line) override {
    // HH-suite and MMseqs2 end an alignment with one NUL, and the next may follow it. More are damage.
    if (line.starts_with('\0') && (line.size() == 1 || line[1] == '>' || line[1] == '#'))
      line.remove_prefix(1);
    line = trimBlanks(line);
    if (line.starts_with('>')) return readTitle(line.substr(1));
    // BioMart may end a file with "[success]".
    if (line.empty() || line.front() == ';' || line.front() == '#' || line == "[success]" || record_.isOver) {
      if (sequenceSize() == 0) startSequenceOnNextLine();
    } else if (!inRecord() || line.front() == '@') {  // "@" begins a FASTQ file that was joined on
      reject({"a FASTA record must begin with \">\", not with ", quote(line)});
    } else if (options().verbatim) {
      appendSequence(line, kBlanks, ">");
    } else if (isStructure(firstWord(line))) {
      count(Omission::kStructure);
      skipToNextTitle();
    } else if (line.find(": ") != std::string_view::npos) {
      reject({"the line is a message, such as a failed download leaves, and no sequence"});
    } else {
      appendWords(line);
    }
  }

  void readTitle(std::string_view title) {
    finishRecord();
    if (options().alignmentColumns && isAmong(firstWord(title), kAnnotations)) return skipToNextTitle();
    beginRecord(title);
    expectLetters(true);
  }

  void skipToNextTitle() {
    record_.isOver = true;
    expectLetters(false);
  }

  // Dot-bracket notation, as RNAfold writes it under a sequence. Letters may mark pseudoknots. Dots alone may
  // be gaps too, so they must be as many as the letters above them.
  [[nodiscard]] bool isStructure(std::string_view word) const {
    if (sequenceSize() == 0 || !hasAny(word.substr(0, 1), ".([{<,:")) return false;
    if (hasOnly(word, ".")) return word.size() == sequenceSize() && word.size() > 1 && !record_.hasGaps;
    return word.find("((") != std::string_view::npos ||
           (hasAny(word, "([") && hasOnly(word, ".()[]{}<>,:|&+_~-"));
  }

  // A number that stands alone is numbering, unless digits are part of the sequence, as in ProGen2's "1MKT2".
  void appendWords(std::string_view line) {
    record_.hasGaps = record_.hasGaps || hasAny(line, ".-");
    if (!hasAny(line, kDigits)) return appendSequence(line, kBlanks, ">");
    while (!line.empty()) {
      const std::string_view word = firstWord(line);
      if (hasOnly(word, kDigits) && !record_.hasDigits) {
        record_.hasNumbering = true;
      } else {
        record_.hasDigits = record_.hasDigits || hasAny(word, kDigits);
        appendSequence(word, "", ">");
      }
      line = trimBlanks(line.substr(word.size()));
    }
  }

  void dropInsertions(uint32_t columns) {
    const std::span<char> row = held();
    if (row.size() == columns) return;
    const bool hasInsertions = std::ranges::any_of(row, isLowerCase);
    if (columns > 0 && (!hasInsertions || row.size() - std::ranges::count_if(row, isInsertion) != columns))
      return;
    if (hasInsertions) count(Omission::kInsertions);
    shortenHeld(row.size() - std::ranges::remove_if(row, isInsertion).size());
  }

  void finishRecord() {
    const bool hasNumbering = std::exchange(record_, {}).hasNumbering;
    if (!inRecord()) return;
    if (hasNumbering) {
      if (sequenceSize() == 0) reject({"the record has numbers, such as quality scores, and no sequence"});
      count(Omission::kNumbering);
    }
    const std::string_view letters(held().data(), held().size());
    if (!options().verbatim && letters.size() == sequenceSize() && isAmong(letters, kPlaceholders)) {
      count(Omission::kMissingValue);
      shortenHeld(0);
    }
    if (const auto columns = options().alignmentColumns) dropInsertions(*columns);
    endRecord();
  }

  void readEnd() override {
    if (inRecord() && sequenceSize() == 0 && !record_.hasNumbering && !options().verbatim) {
      if (finishedRecords() == 0) reject({"there is a title, but no sequence"});
      if (endsInTitle()) reject({"the file ends inside a title, so it is cut"});
    }
    finishRecord();
  }

  // What has been seen since the last title.
  struct Record {
    bool hasGaps = false;
    bool hasDigits = false;
    bool hasNumbering = false;
    bool isOver = false;
  };
  Record record_;
};

}  // namespace

std::unique_ptr<RecordReader> makeFastaReader(const ReadingOptions& options) {
  return std::make_unique<FastaReader>(options);
}

}  // namespace scitok
