#include "pipeline/misfits.h"

#include <cmath>

#include "core/buffer.h"
#include "core/error.h"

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

// Whether the text starts with three amino acids in three-letter codes, or is two: as in "Met Lys",
// "MET-LYS", "MetLys" and "H-Met-Lys-OH".
[[gnu::cold]] bool startsWithThreeLetterCodes(std::string_view text) {
  constexpr std::string_view kCodes =
      "ala arg asn asp cys gln glu gly his ile leu lys met phe pro ser thr trp tyr val sec pyl asx glx xaa "
      "ter";
  // Chemists name the group at each end of a peptide.
  const bool namesEnds = text.starts_with("H-") || text.starts_with("Ac-") || text.starts_with("H2N-");
  const size_t enough = namesEnds ? 2 : 3;
  size_t count = 0;
  for (size_t at = namesEnds ? text.find('-') + 1 : 0, end = 0; count < enough && at < text.size();
       ++count, at = end) {
    std::string code(text.substr(at, 3));
    if (code.size() < 3 || !std::ranges::all_of(code, isAsciiLetter)) return false;
    end = std::min(text.size(), text.find_first_not_of(" \t\r\n-,", at + 3));
    const bool isCapitalized = code[0] < 'a' && code[1] >= 'a' && code[2] >= 'a';
    for (char& letter : code) letter |= 'a' - 'A';
    if (kCodes.find(code) == std::string_view::npos || (end == at + 3 && end < text.size() && !isCapitalized))
      return false;
  }
  return count > 1;
}

// The first edit of `clean` that changes the ids of a text, though nothing in it is lost.
[[gnu::cold]] std::optional<Notice> findTellingEdit(const Tokenizer& tokenizer, std::string_view text) {
  TokenSink written;
  TokenSink cleaned;
  cleaned.keepsOffsets = true;
  try {
    tokenizer.encoder->encode({text}, written);
    tokenizer.cleaner->apply({text}, *tokenizer.encoder, cleaned);
  } catch (const Error&) {
    return std::nullopt;
  }
  if (written.lostSize != cleaned.lostSize || std::ranges::equal(written.ids, cleaned.ids))
    return std::nullopt;
  for (const Notice& edit : cleaned.notices) {
    // A genome's lower case marks repeats, and a model with tokens for it was trained on them.
    const bool tells = edit.cause == NoticeCause::kWhiteSpace || edit.cause == NoticeCause::kDigit ||
                       (edit.cause == NoticeCause::kLetterCase && tokenizer.kind == Kind::kProtein);
    if (tells) return Notice{edit.span, NoticeCode::kReplaced, edit.cause};
  }
  return std::nullopt;
}

// Whether the model gives the same ids for runs of these two letters.
bool readsAlike(const Encoder& encoder, char first, char second) {
  constexpr size_t kWholeKmers = 24;
  std::array<TokenSink, 2> sinks;
  try {
    encoder.encode({std::string(kWholeKmers, first), 0, 1}, sinks[0]);
    encoder.encode({std::string(kWholeKmers, second), 0, 1}, sinks[1]);
  } catch (const Error&) {
    return false;
  }
  return std::ranges::equal(sinks[0].ids, sinks[1].ids) && sinks[0].lostSize == sinks[1].lostSize;
}

bool spellsMask(std::string_view text) {
  // Its last letter is the rarest in SMILES.
  const ByteSet last("kK");
  for (size_t at = 0; (at = last.find(text, at)) < text.size(); ++at) {
    const std::string_view word = slice(text, at - std::min<size_t>(at, 3), at + 1);
    if (std::ranges::equal(word, std::string_view("mask"), {}, [](char byte) { return byte | 0x20; }))
      return true;
  }
  return false;
}

// They start a title, or end a mask that is written out.
constexpr std::string_view kMarks = ">]";

const ByteSet& miswrittenBytesOf(const Tokenizer& tokenizer) {
  if (tokenizer.miswrittenBytes) return *tokenizer.miswrittenBytes;
  ByteSet bytes(kMarks);
  bytes.add(128);
  for (uint8_t byte = 0; byte < 128; ++byte) {
    const auto written = static_cast<char>(byte);
    const auto read = static_cast<char>(tokenizer.cleaner->read(byte));
    if (read != written && !(isAsciiLetter(written) && readsAlike(*tokenizer.encoder, written, read)))
      bytes.add(byte);
  }
  return tokenizer.miswrittenBytes.emplace(bytes);
}

}  // namespace

bool hasWrongUnit(const Input& input) {
  // TPM sum to a million, and those of some genes to less. Rounding each of 60,000 adds 3% at most.
  constexpr double kLargestSum = 1.1e6;
  // Among so many genes some have hundreds of TPM, and no logarithm of a million is over 20.
  constexpr size_t kManyGenes = 10000;
  constexpr double kLargestLogarithm = 20;
  if (input.form != InputForm::kTpm) return false;
  const std::span<const double> values = valuesIn<double>(input.bytes);
  double sum = 0;
  bool areSmall = values.size() >= kManyGenes;
  size_t fractions = 0;
  for (const double value : values) {
    if (!(value > 0)) continue;
    sum += value;
    areSmall = areSmall && value < kLargestLogarithm;
    fractions += value != std::floor(value) ? 1 : 0;
  }
  return sum > kLargestSum || (areSmall && 10 * fractions > values.size());
}

std::optional<Notice> findWrongForm(const Tokenizer& tokenizer, std::string_view text) {
  if (!tokenizer.cleaner) return std::nullopt;
  text = text.substr(0, kKmerSampleSize);
  size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  const size_t start = at;
  while (at < text.size() && (isBlank(text[at]) || (text[at] >= '0' && text[at] <= '9'))) ++at;
  const std::string_view rest = text.substr(at);
  // A byte-order mark is one position of a string and three of bytes, so the notice is put on the first.
  if (rest.starts_with('>') || (rest.starts_with('@') && rest.find('\n') != std::string_view::npos))
    return Notice{start > 0 ? Span{0, 1} : spanOf(at, at + 1), NoticeCode::kWrongForm,
                  NoticeCause::kFastaTitle};
  const bool mayBeCodes = tokenizer.kind == Kind::kProtein && start == 0 && rest.size() > 3 &&
                          (rest[1] >= 'a' || rest[1] < 'A' || rest[3] < 'A');
  if (mayBeCodes && startsWithThreeLetterCodes(rest))
    return Notice{spanOf(at, at + 3), NoticeCode::kWrongForm, NoticeCause::kThreeLetterCodes};
  return std::nullopt;
}

std::optional<Notice> findMisreadStop(const Tokenizer& tokenizer, std::string_view text) {
  const size_t stop = tokenizer.cleaner ? tokenizer.cleaner->findStop(text) : text.size();
  if (stop == text.size() || tokenizer.vocabulary->find(text.substr(stop, 1)) == kNoId) return std::nullopt;
  return Notice{spanOf(stop, stop + 1), NoticeCode::kReplaced, NoticeCause::kStop};
}

std::optional<Notice> findMisreadLayout(const Tokenizer& tokenizer, std::string_view text) {
  // The first line of a wrapped sequence ends before this.
  constexpr size_t kFirstLine = 128;
  if (!tokenizer.layoutBytes) return std::nullopt;
  const std::string_view line = text.substr(0, kFirstLine);
  if (tokenizer.layoutBytes->find(line, 0) == line.size()) return std::nullopt;
  // In ASCII, a string's positions are those of its bytes.
  text = text.substr(0, kKmerSampleSize);
  text = text.substr(0, std::ranges::find_if(text, [](uint8_t byte) { return byte >= 128; }) - text.begin());
  return text.empty() ? std::nullopt : findTellingEdit(tokenizer, text);
}

bool splitsIntoKmers(const Tokenizer& tokenizer, std::string_view text,
                     std::optional<std::span<const Span>> spans) {
  if ((tokenizer.kind != Kind::kDna && tokenizer.kind != Kind::kRna) || tokenizer.needsSpaces ||
      std::ranges::none_of(text.substr(0, kLongestKmer + 1), isBlank))
    return false;
  Scratch<std::string_view> words;
  findEqualWords(text, words);
  if (words.size() < 2) return false;

  const size_t k = words[0].size();
  const size_t ownStep =
      spans && overlap(*spans) && (*spans)[0].size() == k ? (*spans)[1].start - (*spans)[0].start : 0;
  // A repeat overlaps itself wherever it is cut.
  if (spans && ownStep == 0 &&
      std::ranges::all_of(words, [&](std::string_view word) { return word == words[0]; }))
    return false;
  for (size_t step = 1; step < k; ++step) {
    const bool tells = !spans || step == ownStep || (words.size() - 1) * (k - step) >= kTellingLetters;
    if (tells && advanceBy(step, words.from(0))) return true;
  }
  return false;
}

bool mayBeMiswritten(const Tokenizer& tokenizer, const Request& request, const Input& input, uint32_t size,
                     bool hasLoss) {
  const std::string_view text = input.bytes;
  if (tokenizer.bins) return hasLoss || tokenizer.valueCount.value_or(size) != size || hasWrongUnit(input);
  if (!tokenizer.cleaner) return hasLoss && tokenizer.kind == Kind::kMolecule && spellsMask(text);
  if (findWrongForm(tokenizer, text) || splitsIntoKmers(tokenizer, text, std::nullopt) ||
      (!request.cleans &&
       (tokenizer.cleaner->findStop(text) < text.size() || findMisreadLayout(tokenizer, text))))
    return true;
  if (!hasLoss) return false;
  if (tokenizer.needsSpaces || tokenizer.caseMatters) return true;
  return (request.cleans ? ByteSet(kMarks) : miswrittenBytesOf(tokenizer)).find(text, 0) < text.size();
}

}  // namespace scitok
