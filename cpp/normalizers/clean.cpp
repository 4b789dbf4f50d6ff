#include "normalizers/clean.h"

#include "core/simd.h"
#include "core/utf8.h"
#include "text/unicode.h"

namespace scitok {
namespace {

constexpr int kSmallBit = 'a' - 'A';
// Well under the first chunk of a stream, so that no cut falls in a lineage.
constexpr size_t kLongestLineage = 400;

bool isCapital(char byte) { return byte >= 'A' && byte <= 'Z'; }
bool isSmallLetter(char byte) { return byte >= 'a' && byte <= 'z'; }

// Of any bytes. One that ends no character of the sizes that white space has stands for U+FFFD.
utf8::Char lastCharacter(std::string_view text) {
  for (size_t size = 1; size <= std::min<size_t>(3, text.size()); ++size) {
    const std::string_view last = text.substr(text.size() - size);
    if (byteAt(last, 0) < 128 ? size == 1 : utf8::isValid(last)) return utf8::charAt(last, 0);
  }
  return {0xFFFD, 1};
}

// Reports the first edit of each cause.
class Mendings {
 public:
  explicit Mendings(Rewrite& rewrite) : rewrite_(rewrite), reported_(rewrite.keepsOffsets() ? 0 : ~0U) {}

  void add(NoticeCause cause, size_t start, size_t end) {
    if (!lacks(cause)) return;
    reported_ |= bitOf(cause);
    rewrite_.report(NoticeCode::kMended, start, end, cause);
  }

  void addFirstOf(const ByteSet& edited, NoticeCause cause, std::string_view text, size_t from) {
    if (!lacks(cause)) return;
    if (const size_t at = edited.find(text, from); at < text.size()) add(cause, at, at + 1);
  }

 private:
  [[nodiscard]] bool lacks(NoticeCause cause) const { return (reported_ & bitOf(cause)) == 0; }

  Rewrite& rewrite_;
  uint32_t reported_;
};

}  // namespace

[[gnu::cold]] Cleaner::Cleaner(const CleanOptions& options)
    : readAs_(options.readAs),
      words_(options.words),
      dropsStar_(options.dropsStar),
      dropsDot_(options.dropsDot),
      addsStructure_(options.addsStructure),
      keepsLineage_(options.keepsLineage) {
  for (uint8_t byte = 0; byte < 128; ++byte) {
    const int change = drops(byte) ? 0 : byte ^ read(byte);
    if ((change & kSmallBit) != 0) changesCase_.add(byte);
    if ((change & ~kSmallBit) != 0) changesBase_.add(byte);
    if (drops(byte) || words_.step(Trie::kRoot, byte) != Trie::kNone) needsCare_.add(byte);
  }
  if (addsStructure_) needsCare_.addRange('A', 'Z');
  needsCare_.add(128);
  for (uint8_t byte = 0; byte <= 128; ++byte) {
    if (needsCare_.has(byte) || read(byte) != static_cast<int8_t>(byte) || byte == '*' || byte == '.')
      mayChange_.add(byte);
  }
}

bool Cleaner::drops(char32_t code) const {
  if (code >= readAs_.size()) return unicode::isSpace(code) && readAs_[' '] == CleanOptions::kDropped;
  return readAs_[code] == CleanOptions::kDropped;
}

size_t Cleaner::findStop(std::string_view text) const {
  size_t stop = text.size();
  for (size_t end = text.size(); dropsDot_ && end > 0;) {
    const utf8::Char last = lastCharacter(slice(text, 0, end));
    end -= last.size;
    // Several dots are an alignment's gaps.
    const bool isDot =
        last.code == '.' && end > 0 && (isCapital(text[end - 1]) || isSmallLetter(text[end - 1]));
    if (isDot || (last.code == '*' && dropsStar_)) {
      stop = end;
    } else if (!drops(last.code) && !unicode::isSpace(last.code)) {
      break;
    } else if (last.size == 1) {
      while (end > 0 && text[end - 1] == text[end]) --end;
    }
  }
  return stop;
}

size_t Cleaner::lineageSize(std::string_view text) const {
  if (!keepsLineage_ || text.size() < 4 || text[0] != '|' || !text.substr(2).starts_with("__")) return 0;
  for (size_t at = 1; at < std::min(text.size(), kLongestLineage) && text[at] >= ' ' && text[at] <= '~';
       ++at) {
    if (text[at] == '|') return at + 1;
  }
  return 0;
}

bool Cleaner::lacksStructure(std::string_view text, size_t at) const {
  if (!addsStructure_ || !isCapital(text[at])) return false;
  ++at;
  while (at < text.size() && byteAt(text, at) < 128 && drops(text[at])) ++at;
  return at == text.size() || (text[at] != '#' && !isSmallLetter(text[at]));
}

// Of the ASCII that is kept, only letters change, and they lie in the last four rows of the table.
void Cleaner::translate(std::string_view ascii, char* out) const {
  constexpr uint8_t kFirstRow = 0x40;
  const auto rowAt = [&](uint8_t first) { return wasm_v128_load(&readAs_[first]); };
  const std::array<v128_t, 4> rows{rowAt(0x40), rowAt(0x50), rowAt(0x60), rowAt(0x70)};
  size_t at = 0;
  for (; at + kLanes <= ascii.size(); at += kLanes) {
    const v128_t bytes = wasm_v128_load(&ascii[at]);
    v128_t read = wasm_v128_and(bytes, wasm_i8x16_lt(bytes, wasm_i8x16_splat(kFirstRow)));
    // A swizzle gives 0 for an index outside its row.
#pragma unroll
    for (size_t row = 0; row < rows.size(); ++row) {
      const v128_t index = wasm_v128_xor(bytes, wasm_u8x16_splat(kFirstRow + (row * kLanes)));
      read = wasm_v128_or(read, wasm_i8x16_swizzle(rows[row], index));
    }
    wasm_v128_store(out + at, read);
  }
  for (; at < ascii.size(); ++at) out[at] = readAs_[byteAt(ascii, at)];
}

void Cleaner::edit(std::string_view whole, Rewrite& rewrite) const {
  const std::string_view text = whole.substr(0, findStop(whole));
  Mendings mendings(rewrite);
  for (size_t at = lineageSize(text), end = 0; at < text.size(); at = end) {
    const utf8::Char next = utf8::charAt(text, at);
    end = at + next.size;
    if (const Trie::Match word = words_.longest(text.substr(at)); word.id != kNoId) {
      end = at + word.size;
    } else if (drops(next.code)) {
      rewrite.replace(at, end, "");
      mendings.add(next.code >= '0' && next.code <= '9' ? NoticeCause::kDigit : NoticeCause::kWhiteSpace, at,
                   end);
    } else if (lacksStructure(text, at)) {
      const std::array<char, 2> residue{text[at], '#'};
      rewrite.replace(at, end, {residue.data(), residue.size()});
      mendings.add(NoticeCause::kSpelling, at, end);
    } else if (next.size == 1) {
      end = needsCare_.find(text, at + 1);
      translate(slice(text, at, end), rewrite.overwrite(at, end));
      mendings.addFirstOf(changesCase_, NoticeCause::kLetterCase, slice(text, 0, end), at);
      mendings.addFirstOf(changesBase_, NoticeCause::kTOrU, slice(text, 0, end), at);
    }
  }
  if (text.size() == whole.size()) return;
  rewrite.replace(text.size(), whole.size(), "");
  mendings.add(NoticeCause::kStop, text.size(), text.size() + 1);
}

}  // namespace scitok
