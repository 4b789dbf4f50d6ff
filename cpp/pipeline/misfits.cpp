#include "pipeline/misfits.h"

#include "core/buffer.h"

namespace scitok {
namespace {

// Longer words are the blocks of ten in which databases print a sequence.
constexpr size_t kLongestKmer = 9;
// So many letters that repeat the word before are one chance in 65,000.
constexpr size_t kTellingLetters = 8;

bool isBlank(char byte) { return static_cast<uint8_t>(byte) <= ' '; }

// Leaves `words` empty unless all are short and of one length.
void findEqualWords(std::string_view text, Buffer<std::string_view>& words) {
  for (size_t at = 0, end = 0; at < std::min(text.size(), kKmerSampleSize - kLongestKmer - 1); at = end + 1) {
    for (end = at; end < text.size() && !isBlank(text[end]); ++end) {
      if (end - at == kLongestKmer) return words.clear();
    }
    if (end == at) continue;
    if (!words.empty() && end - at != words[0].size()) return words.clear();
    words.push(slice(text, at, end));
  }
}

[[gnu::cold]] bool advanceBy(size_t step, std::span<const std::string_view> words) {
  for (size_t i = 1; i < words.size(); ++i) {
    if (!words[i].starts_with(words[i - 1].substr(step))) return false;
  }
  return true;
}

// The first token may be one that a stage added.
bool overlap(std::span<const Span> spans) {
  return (spans.size() > 1 && spans[1].start < spans[0].end) ||
         (spans.size() > 2 && spans[2].start < spans[1].end);
}

}  // namespace

bool couldBeTpm(std::span<const double> values) {
  // Rounding each of 60,000 values to a whole number adds 3% at most.
  constexpr double kLargestSum = 1.1e6;
  double sum = 0;
  for (const double value : values) sum += value > 0 ? value : 0;
  return sum <= kLargestSum;
}

bool splitsIntoKmers(std::string_view text, std::span<const Span> spans, bool isDropped) {
  const bool slides = overlap(spans);
  if (!slides && !isDropped) return false;
  Scratch<std::string_view> words;
  findEqualWords(text, words);
  if (words.size() < 2) return false;

  const size_t k = words[0].size();
  const bool areItsKmers = slides && spans[0].size() == k;
  // A repeat overlaps itself wherever it is cut.
  if (!areItsKmers && std::ranges::all_of(words, [&](std::string_view word) { return word == words[0]; }))
    return false;
  for (size_t step = 1; step < k; ++step) {
    const bool tells = (areItsKmers && step == spans[1].start - spans[0].start) ||
                       (words.size() - 1) * (k - step) >= kTellingLetters;
    if (tells && advanceBy(step, words.from(0))) return true;
  }
  return false;
}

}  // namespace scitok
