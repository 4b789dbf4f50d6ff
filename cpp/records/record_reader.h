#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/buffer.h"
#include "core/error.h"

namespace scitok {

// Reads a sequence file from chunks that may be cut anywhere. It holds the records that have not been taken
// yet and the one being read, so its memory follows the longest record and not the file. With `splitRecord`
// it follows neither.
class RecordReader {
 public:
  explicit RecordReader(bool keepsCase) : keepsCase_(keepsCase) {}
  virtual ~RecordReader() = default;

  // From now on each of `ids` is followed by a tab and the record's title.
  void listTitles() { listsTitles_ = true; }

  // Both throw for a broken record, naming it and its line. The records before it can still be taken.
  void feed(std::string_view chunk);
  void finish();
  // If this many letters of the record being read are held, lists them as if they were a finished record.
  // The rest of it then comes first among the later ones, under the same id.
  void splitRecord(size_t letters);

  // The finished records: their ids, each followed by a line feed; their sequences, which are ASCII, one
  // after another; where each of those ends; and how many lower-case letters each had in the file.
  [[nodiscard]] std::string_view ids() const { return textOf(ids_); }
  [[nodiscard]] std::string_view sequences() const { return textOf(sequences_).substr(0, finishedSize()); }
  [[nodiscard]] std::span<const uint32_t> ends() const { return ends_.from(0); }
  [[nodiscard]] std::span<const uint32_t> lowerCaseCounts() const { return lowerCaseCounts_.from(0); }
  void dropFinished();

 protected:
  // A line without its end, or a byte-order mark at its start.
  virtual void readLine(std::string_view line) = 0;
  virtual void readEnd() = 0;

  // Its id is the title's first word.
  void beginRecord(std::string_view title);
  void rename(std::string_view title);
  void retitle(std::string_view title);
  // Leaves out the `skipped` characters, and rejects the `forbidden` ones and all that is not printable
  // ASCII.
  void appendSequence(std::string_view letters, std::string_view skipped, std::string_view forbidden);
  void endRecord();
  // While this is set, a line that begins with a letter must be sequence. Its letters then bypass `readLine`,
  // which gets only the rest of a line that has other characters, from a letter on.
  void expectLetters(bool expects) { expectsLetters_ = expects; }

  // As `beginRecord` or `rename` was last given it.
  [[nodiscard]] std::string_view name() const { return textOf(name_); }
  [[nodiscard]] bool inRecord() const { return inRecord_; }
  [[nodiscard]] uint64_t sequenceSize() const { return splitOff_ + heldSize(); }
  [[noreturn]] void reject(Message cause, ErrorCode code = ErrorCode::kInvalidInput) const;

 private:
  [[nodiscard]] size_t finishedSize() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] size_t heldSize() const { return sequences_.size() - finishedSize(); }
  size_t takeLetters(std::string_view text);
  void takeLine(std::string_view line);
  void checkHeldSize() const;
  void listHeld();

  bool keepsCase_;
  bool listsTitles_ = false;
  Buffer<char> partialLine_;
  bool afterCarriageReturn_ = false;
  bool expectsLetters_ = false;
  uint64_t line_ = 1;

  bool inRecord_ = false;
  uint64_t finishedRecords_ = 0;
  uint64_t splitOff_ = 0;
  // Of the record being read. Its id is the first word of `name_`.
  Buffer<char> name_;
  std::string listedTitle_;
  Buffer<char> ids_;
  Buffer<char> sequences_;
  Buffer<uint32_t> ends_;
  Buffer<uint32_t> lowerCaseCounts_;
};

std::unique_ptr<RecordReader> makeFastaReader(bool keepsCase);
std::unique_ptr<RecordReader> makeFastqReader(bool keepsCase);
std::unique_ptr<RecordReader> makeGenBankReader(bool keepsCase);

inline constexpr std::string_view kBlanks = " \t";

std::string_view trimBlanks(std::string_view text);
std::string_view firstWord(std::string_view text);

}  // namespace scitok
