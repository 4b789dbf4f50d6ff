#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/buffer.h"
#include "core/error.h"

namespace scitok {

struct ReadingOptions {
  bool keepsCase = false;
  // Each of `ids` is followed by a tab and the record's title.
  bool listsTitles = false;
  // Every line under a FASTA title is sequence, whatever it looks like.
  bool verbatim = false;
  // For an A3M or A2M alignment. Insertions are left out of the records that have this many other columns,
  // or out of all records if it is 0.
  std::optional<uint32_t> alignmentColumns;
};

// What a reader leaves out of a file, in the order of OMISSIONS in js/src/engine/sequence-reader.ts.
enum class Omission : uint8_t { kInsertions, kMissingValue, kStructure, kNumbering, kLowerCase, kCount };

// Reads a sequence file from chunks that may be cut anywhere. It holds the records that have not been taken
// yet and the one being read, so its memory follows the longest record and not the file. With `splitRecord`
// it follows neither.
class RecordReader {
 public:
  explicit RecordReader(const ReadingOptions& options) : options_(options) {}
  virtual ~RecordReader() = default;

  // Both throw for a broken record, naming it and its line. The records before it can still be taken.
  void feed(std::string_view chunk);
  void finish();
  // If this many letters of the record being read are held, lists them as if they were a finished record.
  // The rest of it then comes first among the later ones, under the same id.
  void splitRecord(size_t letters);

  // The finished records: their ids, each followed by a line feed; where each of those ends; their sequences,
  // which are ASCII, one after another; where each of those ends; and for each the lines on which it and its
  // sequence begin.
  [[nodiscard]] std::string_view ids() const { return textOf(ids_); }
  [[nodiscard]] std::span<const uint32_t> idEnds() const { return idEnds_.from(0); }
  [[nodiscard]] std::string_view sequences() const { return textOf(sequences_).substr(0, finishedSize()); }
  [[nodiscard]] std::span<const uint32_t> ends() const { return ends_.from(0); }
  [[nodiscard]] std::span<const uint32_t> lines() const { return lines_.from(0); }
  void dropFinished();

  // For each `Omission`, how many records have had it so far.
  [[nodiscard]] std::span<const uint32_t> omissions() const { return omissions_; }

 protected:
  // A line without its end, or a byte-order mark at its start.
  virtual void readLine(std::string_view line) = 0;
  virtual void readEnd() = 0;
  // A short cut: reads whole records of the commonest layout from the start of the text, as `readLine` would.
  // Returns how many bytes they took.
  virtual size_t readPlainRecords(std::string_view /*text*/) { return 0; }

  // Its id is the title's first word.
  void beginRecord(std::string_view title);
  void rename(std::string_view title);
  void retitle(std::string_view title);
  // Leaves out the `skipped` characters, and rejects the `forbidden` ones and all that is not printable
  // ASCII.
  void appendSequence(std::string_view letters, std::string_view skipped, std::string_view forbidden);
  void endRecord();
  // Adds a whole record that takes this many lines, unless its sequence has anything but letters.
  bool addRecord(std::string_view title, std::string_view letters, uint32_t lines);
  void startSequenceOnNextLine() { sequenceLine_ = line_ + 1; }
  // The letters of the record being read, apart from those that `splitRecord` has listed.
  [[nodiscard]] std::span<char> held() const { return sequences_.from(finishedSize()); }
  void shortenHeld(size_t size) { sequences_.resize(finishedSize() + size); }
  void count(Omission omission) { ++omissions_[static_cast<size_t>(omission)]; }
  // While this is set, a line that begins with a letter must be sequence. Its letters then bypass `readLine`,
  // which gets only the rest of a line that has other characters, from a letter on.
  void expectLetters(bool expects) { expectsLetters_ = expects; }

  // As `beginRecord` or `rename` was last given it.
  [[nodiscard]] std::string_view name() const { return textOf(name_); }
  [[nodiscard]] const ReadingOptions& options() const { return options_; }
  [[nodiscard]] uint64_t finishedRecords() const { return finishedRecords_; }
  // For `readEnd`: whether the file stops in the first line of a record, before the end of that line.
  [[nodiscard]] bool endsInTitle() const { return lacksLastLineEnd_ && line_ == recordLine_; }
  [[nodiscard]] bool inRecord() const { return inRecord_; }
  [[nodiscard]] uint64_t sequenceSize() const { return splitOff_ + heldSize(); }
  [[noreturn]] void reject(Message cause, ErrorCode code = ErrorCode::kInvalidInput) const;

 private:
  [[nodiscard]] size_t finishedSize() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] size_t heldSize() const { return sequences_.size() - finishedSize(); }
  size_t takeLetters(std::string_view text);
  void takeLine(std::string_view line);
  void checkHeldSize() const;
  void upperCaseHeld();
  void listHeld(std::string_view title);

  ReadingOptions options_;
  Buffer<char> partialLine_;
  bool afterCarriageReturn_ = false;
  bool expectsLetters_ = false;
  bool lacksLastLineEnd_ = false;
  uint64_t line_ = 1;

  bool inRecord_ = false;
  uint64_t finishedRecords_ = 0;
  uint64_t splitOff_ = 0;
  bool hadLowerCase_ = false;
  // Of the record being read. Its id is the first word of `name_`.
  Buffer<char> name_;
  std::string listedTitle_;
  uint64_t recordLine_ = 0;
  uint64_t sequenceLine_ = 0;

  Buffer<char> ids_;
  Buffer<uint32_t> idEnds_;
  Buffer<char> sequences_;
  Buffer<uint32_t> ends_;
  Buffer<uint32_t> lines_;
  std::array<uint32_t, static_cast<size_t>(Omission::kCount)> omissions_{};
};

std::unique_ptr<RecordReader> makeFastaReader(const ReadingOptions& options);
std::unique_ptr<RecordReader> makeFastqReader(const ReadingOptions& options);
std::unique_ptr<RecordReader> makeGenBankReader(const ReadingOptions& options);

inline constexpr std::string_view kBlanks = " \t";

size_t findLineEnd(std::string_view text, size_t at);
std::string_view trimBlanks(std::string_view text);
std::string_view firstWord(std::string_view text);

}  // namespace scitok
