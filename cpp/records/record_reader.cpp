#include "records/record_reader.h"

#include "core/utf8.h"

#include "core/limits.h"
#include "core/types.h"
#include "text/byte_set.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

// No format skips or forbids a letter, so only the other bytes need a look.
const ByteSet& nonLetters() {
  static const ByteSet kSet = [] {
    ByteSet set;
    set.addRange(0, 'A' - 1);
    set.addRange('Z' + 1, 'a' - 1);
    set.addRange('z' + 1, 128);
    return set;
  }();
  return kSet;
}

}  // namespace

void RecordReader::feed(std::string_view chunk) {
  static const ByteSet kLineEnds("\r\n");
  for (size_t at = 0; at < chunk.size();) {
    if (std::exchange(afterCarriageReturn_, false) && chunk[at] == '\n') {
      ++at;
      continue;
    }
    const size_t end = kLineEnds.find(chunk, at);
    std::string_view line = slice(chunk, at, end);
    if (end == chunk.size() || !partialLine_.empty()) {
      if (partialLine_.size() + line.size() > limits::kRecordBytes) {
        ++lines_;
        reject({"the line is over the limit of ", limits::kRecordBytes, " characters"}, ErrorCode::kLimit);
      }
      partialLine_.append(line);
      line = textOf(partialLine_);
    }
    if (end == chunk.size()) break;
    takeLine(line);
    afterCarriageReturn_ = chunk[end] == '\r';
    at = end + 1;
  }
}

void RecordReader::finish() {
  if (!partialLine_.empty()) takeLine(textOf(partialLine_));
  readEnd();
}

void RecordReader::takeLine(std::string_view line) {
  ++lines_;
  // Files joined with `cat` have one at the start of each part.
  if (line.starts_with(utf8::kByteOrderMark)) line.remove_prefix(utf8::kByteOrderMark.size());
  readLine(line);
  partialLine_.recycle();
}

void RecordReader::dropFinished() {
  if (ends_.empty()) return;
  Buffer<char> unfinished;
  unfinished.append(sequences_.from(finishedSize()));
  sequences_.recycle();
  sequences_.append(unfinished.from(0));
  ends_.recycle();
  ids_.clear();
}

void RecordReader::beginRecord(std::string_view title) {
  inRecord_ = true;
  rename(title);
}

void RecordReader::rename(std::string_view title) { id_ = firstWord(title); }

void RecordReader::appendSequence(std::string_view letters, std::string_view skipped,
                                  std::string_view forbidden) {
  char* const start = sequences_.room(letters.size());
  char* out = start;
  const char caseMask = keepsCase_ ? '\x7F' : '\x5F';
  for (size_t at = 0; at < letters.size(); ++at) {
    const size_t end = nonLetters().find(letters, at);
    for (const char letter : slice(letters, at, end)) *out++ = static_cast<char>(letter & caseMask);
    at = end;
    if (at == letters.size()) break;

    const uint8_t other = byteAt(letters, at);
    if (skipped.find(letters[at]) != std::string_view::npos) continue;
    if (other <= ' ' || other >= 127)
      reject({"the sequence has ", other == ' ' ? "a space" : "the byte " + fallbackToken(other)});
    if (forbidden.find(letters[at]) != std::string_view::npos) {
      reject(
          {"the sequence has a ", quote(letters.substr(at, 1)), "; a line or a line break may be missing"});
    }
    *out++ = letters[at];
  }
  sequences_.advance(out - start);
  if (sequenceSize() > limits::kRecordBytes)
    reject({"the sequence is over the limit of ", limits::kRecordBytes, " letters"}, ErrorCode::kLimit);
}

void RecordReader::endRecord() {
  ids_.append(id_).push_back('\n');
  ends_.push(sequences_.size());
  ++finishedRecords_;
  inRecord_ = false;
}

void RecordReader::reject(Message cause, ErrorCode code) const {
  fail(code, {"record ", finishedRecords_ + 1, inRecord_ ? concat({" (", quote(id_), ")"}) : "", ", line ",
              lines_, ": ", concat(cause)});
}

}  // namespace scitok
