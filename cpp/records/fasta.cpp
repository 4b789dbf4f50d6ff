#include "records/record_reader.h"

namespace scitok {
namespace {

class FastaReader final : public RecordReader {
 public:
  using RecordReader::RecordReader;

 private:
  void readLine(std::string_view line) override {
    line = trimBlanks(line);
    if (line.empty() || line.front() == ';' || line.front() == '#') return;
    if (line.front() == '>') {
      readEnd();
      beginRecord(line.substr(1));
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
