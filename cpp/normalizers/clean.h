#pragma once

#include <array>

#include "core/trie.h"
#include "core/vocabulary.h"
#include "normalizers/normalizer.h"
#include "text/byte_set.h"

namespace scitok {

struct CleanOptions {
  static constexpr int8_t kDropped = -1;

  // By ASCII character. Other white space fares as a blank does.
  std::array<int8_t, 128> readAs{};
  // These stay as they are written.
  TokenMap words;
  // A translated protein may end in `*`, or in gffread's `.`.
  bool dropsStar = false;
  bool dropsDot = false;
  // A residue that has no structure letter after it gets a `#`.
  bool addsStructure = false;
  // The model can read a lineage such as |d__Bacteria;s__Escherichia coli| before the sequence.
  bool keepsLineage = false;
};

// The `clean` option. It reports the first place of each kind of edit as kMended.
class Cleaner final : public Normalizer {
 public:
  explicit Cleaner(const CleanOptions& options);

  // False for a text that it would leave as it is, which then need not pass through it.
  [[nodiscard]] bool mayChange(std::string_view text) const { return mayChange_.find(text, 0) < text.size(); }
  // An ASCII character as it is read, or kDropped.
  [[nodiscard]] int8_t read(uint8_t character) const { return readAs_[character]; }
  // Where the closing stops begin, or else the end of the text.
  [[nodiscard]] size_t findStop(std::string_view text) const;
  // The size of the lineage that the text starts with, or 0.
  [[nodiscard]] size_t lineageSize(std::string_view text) const;

 private:
  void edit(std::string_view whole, Rewrite& rewrite) const override;
  [[nodiscard]] bool drops(char32_t code) const;
  [[nodiscard]] bool lacksStructure(std::string_view text, size_t at) const;
  void translate(std::string_view ascii, char* out) const;

  std::array<int8_t, 128> readAs_;
  Trie words_;
  bool dropsStar_;
  bool dropsDot_;
  bool addsStructure_;
  bool keepsLineage_;
  ByteSet mayChange_;    // a text without these stays as it is
  ByteSet needsCare_;    // all but the ASCII that `translate` can take
  ByteSet changesCase_;  // the letters that are read in the other case
  ByteSet changesBase_;  // T that is read as U, or U as T
};

}  // namespace scitok
