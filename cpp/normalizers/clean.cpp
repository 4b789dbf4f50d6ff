#include <algorithm>

#include "core/simd.h"
#include "core/trie.h"
#include "core/utf8.h"
#include "normalizers/normalizers.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

class Clean final : public Normalizer {
 public:
  explicit Clean(const CleanOptions& options)
      : readAs_(options.readAs), words_(options.words), dropsStop_(options.dropsStop) {
    for (uint8_t byte = 0; byte < 128; ++byte) {
      if (drops(byte) || words_.step(Trie::kRoot, byte) != Trie::kNone) needsCare_.add(byte);
    }
    needsCare_.add(128);
  }

 private:
  [[nodiscard]] bool drops(char32_t code) const {
    if (code >= readAs_.size()) return unicode::isSpace(code) && readAs_[' '] == CleanOptions::kDropped;
    return readAs_[code] == CleanOptions::kDropped;
  }

  // Where the closing stops begin, or else the end of the text.
  [[nodiscard]] size_t findStop(std::string_view text) const {
    size_t stop = text.size();
    for (size_t end = text.size(); dropsStop_ && end > 0;) {
      const utf8::Char last = utf8::charBefore(text, end);
      end -= last.size;
      if (last.code == '*') {
        stop = end;
      } else if (!drops(last.code) && !unicode::isSpace(last.code)) {
        break;
      }
    }
    return stop;
  }

  // Of the ASCII that is kept, only letters change, and they lie in the last four rows of the table.
  void translate(std::string_view ascii, char* out) const {
    constexpr uint8_t kFirstRow = 0x40;
    const auto rowAt = [&](uint8_t first) { return wasm_v128_load(&readAs_[first]); };
    const std::array<v128_t, 4> rows{rowAt(0x40), rowAt(0x50), rowAt(0x60), rowAt(0x70)};
    size_t at = 0;
    for (; at + kLanes <= ascii.size(); at += kLanes) {
      const v128_t bytes = wasm_v128_load(&ascii[at]);
      v128_t read = wasm_v128_and(bytes, wasm_i8x16_lt(bytes, wasm_i8x16_splat(kFirstRow)));
      // A swizzle gives 0 for an index outside its row.
      for (size_t row = 0; row < rows.size(); ++row) {
        const v128_t index = wasm_v128_xor(bytes, wasm_u8x16_splat(kFirstRow + (row * kLanes)));
        read = wasm_v128_or(read, wasm_i8x16_swizzle(rows[row], index));
      }
      wasm_v128_store(out + at, read);
    }
    for (; at < ascii.size(); ++at) out[at] = readAs_[byteAt(ascii, at)];
  }

  void edit(std::string_view whole, Rewrite& rewrite) const override {
    const std::string_view text = whole.substr(0, findStop(whole));
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
      const utf8::Char next = utf8::charAt(text, at);
      if (const Trie::Match word = words_.longest(text.substr(at)); word.id != kNoId) {
        end = at + word.size;
      } else if (drops(next.code)) {
        rewrite.replace(at, end = at + next.size, "");
      } else if (next.size > 1) {
        end = at + next.size;
      } else {
        end = needsCare_.find(text, at + 1);
        translate(slice(text, at, end), rewrite.overwrite(at, end));
      }
    }
    if (text.size() < whole.size()) rewrite.replace(text.size(), whole.size(), "");
  }

  std::array<int8_t, 128> readAs_;
  Trie words_;
  bool dropsStop_;
  ByteSet needsCare_;
};

}  // namespace

NormalizerPtr makeClean(const CleanOptions& options) { return std::make_unique<Clean>(options); }

}  // namespace scitok
