#include "records/record_reader.h"

#include <bit>

#include "core/limits.h"
#include "core/simd.h"
#include "core/types.h"
#include "core/utf8.h"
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

bool isBlank(char character) { return character == ' ' || character == '\t'; }

v128_t lowerCaseLanes(v128_t bytes) {
  return wasm_u8x16_lt(wasm_i8x16_sub(bytes, wasm_i8x16_splat('a')), wasm_i8x16_splat(26));
}

}  // namespace

// Most lines are too short to pay for what `ByteSet::find` sets up.
size_t findLineEnd(std::string_view text, size_t at) {
  for (; at + kLanes <= text.size(); at += kLanes) {
    const v128_t bytes = wasm_v128_load(&text[at]);
    const v128_t ends = wasm_v128_or(wasm_i8x16_eq(bytes, wasm_i8x16_splat('\n')),
                                     wasm_i8x16_eq(bytes, wasm_i8x16_splat('\r')));
    if (const uint32_t mask = wasm_i8x16_bitmask(ends)) return at + std::countr_zero(mask);
  }
  while (at < text.size() && text[at] != '\n' && text[at] != '\r') ++at;
  return at;
}

std::string_view trimBlanks(std::string_view text) {
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  return text;
}

std::string_view firstWord(std::string_view text) {
  text = trimBlanks(text);
  return text.substr(0, std::ranges::find_if(text, isBlank) - text.begin());
}

void RecordReader::feed(std::string_view chunk) {
  for (size_t at = 0; at < chunk.size();) {
    if (std::exchange(afterCarriageReturn_, false) && chunk[at] == '\n') {
      ++at;
      continue;
    }
    if (!inRecord_ && partialLine_.empty()) at += readPlainRecords(chunk.substr(at));
    if (expectsLetters_ && partialLine_.empty()) at += takeLetters(chunk.substr(at));
    const size_t end = findLineEnd(chunk, at);
    std::string_view line = slice(chunk, at, end);
    if (end == chunk.size() || !partialLine_.empty()) {
      if (partialLine_.size() + line.size() > limits::kRecordBytes)
        reject({"the line is over the limit of ", limits::kRecordBytes, " characters"}, ErrorCode::kLimit);
      partialLine_.append(line);
      // A chromosome may be one line.
      if (const size_t taken = expectsLetters_ ? takeLetters(textOf(partialLine_)) : 0)
        partialLine_.erase(0, taken);
      line = textOf(partialLine_);
    }
    if (end == chunk.size()) break;
    takeLine(line);
    afterCarriageReturn_ = chunk[end] == '\r';
    at = end + 1;
  }
}

void RecordReader::finish() {
  // Alignment tools end a file with one NUL.
  if (!partialLine_.empty() && textOf(partialLine_).find('\0') == partialLine_.size() - 1)
    partialLine_.resize(partialLine_.size() - 1);
  lacksLastLineEnd_ = !partialLine_.empty();
  if (lacksLastLineEnd_) takeLine(textOf(partialLine_));
  // A fault at the end lies in the last line.
  line_ -= line_ > 1 ? 1 : 0;
  readEnd();
}

// Takes whole lines of letters, and all but the last of the letters that begin the next line. Returns how
// many bytes that was.
size_t RecordReader::takeLetters(std::string_view text) {
  char* const start = sequences_.room(text.size());
  char* out = start;
  size_t at = 0;
  size_t lineStart = 0;
  while (at + kLanes + 2 <= text.size()) {
    const v128_t bytes = wasm_v128_load(&text[at]);
    wasm_v128_store(out, bytes);
    const uint32_t others =
        wasm_i8x16_bitmask(lowerCaseLanes(wasm_v128_or(bytes, wasm_i8x16_splat(0x20)))) ^ 0xFFFF;
    if (others == 0) {
      at += kLanes;
      out += kLanes;
      continue;
    }
    at += std::countr_zero(others);
    out += std::countr_zero(others);
    const size_t lineFeed = text[at] == '\r' ? at + 1 : at;
    if (text[lineFeed] != '\n') break;
    at = lineStart = lineFeed + 1;
    ++line_;
  }
  const size_t kept = at > lineStart ? 1 : 0;
  sequences_.advance(out - start - kept);
  checkHeldSize();
  return at - kept;
}

void RecordReader::takeLine(std::string_view line) {
  // Files joined with `cat` have one at the start of each part.
  if (line.starts_with(utf8::kByteOrderMark)) line.remove_prefix(utf8::kByteOrderMark.size());
  readLine(line);
  if (!partialLine_.empty()) partialLine_.recycle();
  ++line_;
}

void RecordReader::dropFinished() {
  if (ends_.empty()) return;
  // Only a long record leaves room that the next group will not need.
  constexpr size_t kBytesKept = size_t{1} << 22;
  const size_t finished = finishedSize();
  if (finished <= kBytesKept) {
    sequences_.erase(0, finished);
  } else {
    Buffer<char> unfinished;
    unfinished.append(sequences_.from(finished));
    sequences_ = std::move(unfinished);
  }
  ends_.clear();
  lines_.clear();
  ids_.clear();
  idEnds_.clear();
}

void RecordReader::beginRecord(std::string_view title) {
  inRecord_ = true;
  recordLine_ = line_;
  startSequenceOnNextLine();
  rename(title);
  retitle(title);
}

void RecordReader::retitle(std::string_view title) {
  if (options_.listsTitles) listedTitle_.assign(1, '\t').append(trimBlanks(title));
}

void RecordReader::rename(std::string_view title) {
  name_.clear();
  name_.append(title);
}

void RecordReader::appendSequence(std::string_view letters, std::string_view skipped,
                                  std::string_view forbidden) {
  char* const start = sequences_.room(letters.size());
  char* out = start;
  for (size_t at = 0; at < letters.size(); ++at) {
    const size_t end = nonLetters().find(letters, at);
    out = std::ranges::copy(slice(letters, at, end), out).out;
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
  checkHeldSize();
}

void RecordReader::checkHeldSize() const {
  if (heldSize() > limits::kRecordBytes)
    reject({"the sequence is over the limit of ", limits::kRecordBytes, " letters"}, ErrorCode::kLimit);
}

void RecordReader::upperCaseHeld() {
  // Zeros fill the last block.
  wasm_v128_store(sequences_.room(kLanes), wasm_i8x16_splat(0));
  const char* const end = sequences_.end();
  for (char* block = sequences_.data() + finishedSize(); block < end; block += kLanes) {
    const v128_t bytes = wasm_v128_load(block);
    const v128_t lower = lowerCaseLanes(bytes);
    if (!wasm_v128_any_true(lower)) continue;
    wasm_v128_store(block, wasm_v128_xor(bytes, wasm_v128_and(lower, wasm_i8x16_splat(0x20))));
    hadLowerCase_ = true;
  }
}

void RecordReader::listHeld(std::string_view title) {
  lines_.push(static_cast<uint32_t>(recordLine_));
  lines_.push(static_cast<uint32_t>(sequenceLine_));

  // For so few bytes a loop is quicker than the engine's own copy.
  char* const start = ids_.room(title.size());
  char* out = start;
  for (const char character : title) {
    if (!isBlank(character))
      *out++ = character;
    else if (out != start)
      break;
  }
  ids_.advance(out - start);
  ids_.append(listedTitle_);
  ids_.push('\n');
  idEnds_.push(ids_.size());
  ends_.push(sequences_.size());
}

void RecordReader::splitRecord(size_t letters) {
  // A placeholder, or a row of an alignment, can be told only when it is whole.
  constexpr size_t kFewestLetters = 64;
  if (!inRecord_ || heldSize() < std::max(letters, kFewestLetters) || options_.alignmentColumns) return;
  splitOff_ += heldSize();
  if (!options_.keepsCase) upperCaseHeld();
  listHeld(name());
}

void RecordReader::endRecord() {
  if (!options_.keepsCase) upperCaseHeld();
  listHeld(name());
  if (std::exchange(hadLowerCase_, false)) count(Omission::kLowerCase);
  splitOff_ = 0;
  ++finishedRecords_;
  inRecord_ = false;
}

bool RecordReader::addRecord(std::string_view title, std::string_view letters, uint32_t lines) {
  if (letters.size() < kLanes) return false;
  char* const out = sequences_.room(letters.size());
  // Lower case would have to be changed and counted.
  const v128_t anyCase = wasm_i8x16_splat(options_.keepsCase ? 0x20 : 0);
  v128_t areLetters = wasm_i8x16_splat(-1);
  for (size_t next = 0; next < letters.size(); next += kLanes) {
    const size_t at = std::min(next, letters.size() - kLanes);
    const v128_t bytes = wasm_v128_load(&letters[at]);
    wasm_v128_store(out + at, bytes);
    const v128_t flipped = wasm_v128_xor(bytes, wasm_i8x16_splat(0x20));
    areLetters = wasm_v128_and(areLetters, lowerCaseLanes(wasm_v128_or(flipped, anyCase)));
  }
  if (!wasm_i8x16_all_true(areLetters)) return false;

  sequences_.advance(letters.size());
  recordLine_ = line_;
  startSequenceOnNextLine();
  retitle(title);
  listHeld(title);
  line_ += lines;
  ++finishedRecords_;
  return true;
}

void RecordReader::reject(Message cause, ErrorCode code) const {
  fail(code, {"record ", finishedRecords_ + 1, inRecord_ ? concat({" (", quote(firstWord(name())), ")"}) : "",
              ", line ", line_, ": ", concat(cause)});
}

}  // namespace scitok
