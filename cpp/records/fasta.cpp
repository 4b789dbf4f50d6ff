#include "records/record_reader.h"

namespace scitok {
namespace {

class FastaReader final : public RecordReader {
 public:
  using RecordReader::RecordReader;

 private:
  void readLine(std::string_view line) override {
    // HH-suite and MMseqs2 end an alignment with one NUL, and the next may follow it. More are damage.
    if (line.starts_with('\0') && (line.size() == 1 || line[1] == '>' || line[1] == '#'))
      line.remove_prefix(1);
    line = trimBlanks(line);
    if (line.empty() || line.front() == ';' || line.front() == '#') return;
    if (line.front() == '>') {
      readEnd();
      beginRecord(line.substr(1));
      expectLetters(true);
    } else if (inRecord() && line.front() != '@') {  // "@" begins a FASTQ file that was joined on
      appendSequence(line, kBlanks, ">");
    } else {
      reject({"a FASTA record must begin with \">\", not with ", quote(line)});
    }
  }

  void readEnd() override {
    if (inRecord()) endRecord();
  }
};

}  // namespace

std::unique_ptr<RecordReader> makeFastaReader(bool keepsCase) {
  return std::make_unique<FastaReader>(keepsCase);
}

}  // namespace scitok
