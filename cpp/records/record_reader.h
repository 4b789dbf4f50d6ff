#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/buffer.h"
#include "core/error.h"

namespace scitok {

// Reads a sequence file from chunks that may be cut anywhere. It holds the records that have not been taken
// yet and the one being read, so its memory follows the longest record and not the file.
class RecordReader {
 public:
  explicit RecordReader(bool keepsCase) : keepsCase_(keepsCase) {}
  virtual ~RecordReader() = default;

  // Both throw for a broken record, naming it and its line. The records before it can still be taken.
  void feed(std::string_view chunk);
  void finish();

  // The finished records: their ids, each followed by a line feed; their sequences, which are ASCII, one
  // after another; and where each of those ends.
  [[nodiscard]] std::string_view ids() const { return ids_; }
  [[nodiscard]] std::string_view sequences() const { return textOf(sequences_).substr(0, finishedSize()); }
  [[nodiscard]] std::span<const uint32_t> ends() const { return ends_.from(0); }
  void dropFinished();

 protected:
  // A line without its end, or a byte-order mark at its start.
  virtual void readLine(std::string_view line) = 0;
  virtual void readEnd() = 0;

  // Its id is the title's first word.
  void beginRecord(std::string_view title);
  void rename(std::string_view title);
  // Leaves out the `skipped` characters, and rejects the `forbidden` ones and all that is not printable
  // ASCII.
  void appendSequence(std::string_view letters, std::string_view skipped, std::string_view forbidden);
  void endRecord();

  [[nodiscard]] bool inRecord() const { return inRecord_; }
  [[nodiscard]] size_t sequenceSize() const { return sequences_.size() - finishedSize(); }
  [[noreturn]] void reject(Message cause, ErrorCode code = ErrorCode::kInvalidInput) const;

 private:
  [[nodiscard]] size_t finishedSize() const { return ends_.empty() ? 0 : ends_.back(); }
  void takeLine(std::string_view line);

  bool keepsCase_;
  Buffer<char> partialLine_;
  bool afterCarriageReturn_ = false;
  uint64_t lines_ = 0;

  bool inRecord_ = false;
  uint64_t finishedRecords_ = 0;
  std::string id_;
  std::string ids_;
  Buffer<char> sequences_;
  Buffer<uint32_t> ends_;
};

std::unique_ptr<RecordReader> makeFastaReader(bool keepsCase);
std::unique_ptr<RecordReader> makeFastqReader(bool keepsCase);
std::unique_ptr<RecordReader> makeGenBankReader(bool keepsCase);

inline constexpr std::string_view kBlanks = " \t";

inline std::string_view trimBlanks(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(kBlanks) + 1);
  return text.substr(std::min(text.size(), text.find_first_not_of(kBlanks)));
}

inline std::string_view firstWord(std::string_view text) {
  text = trimBlanks(text);
  return text.substr(0, text.find_first_of(kBlanks));
}

}  // namespace scitok
