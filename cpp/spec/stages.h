#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/features.h"
#include "models/bpe/bpe.h"
#include "models/models.h"
#include "normalizers/normalizers.h"
#include "patterns/patterns.h"
#include "splitters/splitters.h"

// The parameters of each stage, under Hugging Face's name for it where it has one. The function that makes a
// stage says what they mean.
namespace scitok::spec {

enum class CharacterClass : uint8_t {
  kNone,
  kBlank,  // U+0020 alone
  kSpace,
  kPythonSpace,
  kSpaceOrControl,
  kPunctuation,
  kNumber,
  kMetaspace
};

struct Pattern {
  enum Type : uint8_t { kLiteral, kRegex, kCharacter, kWord, kGpt2, kSmiles };

  Type type = kLiteral;
  std::string text;  // of a literal or a regular expression
  CharacterClass characters = CharacterClass::kNone;
  SmilesDialect dialect = SmilesDialect::kPlain;

  bool operator==(const Pattern&) const = default;
};

inline Pattern literal(std::string_view text) { return {.text = std::string(text)}; }
inline Pattern regex(std::string_view source) {
  return {.type = Pattern::kRegex, .text = std::string(source)};
}
inline Pattern anyOf(CharacterClass characters) {
  return {.type = Pattern::kCharacter, .characters = characters};
}
inline Pattern smiles(SmilesDialect dialect) { return {.type = Pattern::kSmiles, .dialect = dialect}; }

// Normalizers

struct Uppercase {};
struct Lowercase {};
struct NormalForm {
  host::Transform form;
};
struct Strip {
  bool left;
  bool right;
  CharacterClass characters = CharacterClass::kSpace;
};
struct StripAccents {
  unicode::Property marks;
};
struct Replace {
  Pattern pattern;
  std::string content;
};
struct Substitute {
  std::string letters;
  std::string substitutes;
  // With a cause, each substitution gets a notice.
  std::optional<NoticeCause> loss;
};
struct Prepend {
  std::string prefix;
  PrependWhen when = PrependWhen::kAlways;
};
struct Intersperse {
  std::string separator;
  std::vector<std::string> tags;
};
struct BertCleanup {};
struct IdeographSpacing {};
struct Nmt {};
struct Precompiled {
  std::string map;
  bool followsSentencePiece = false;
};
struct ByteLevel {};

// Splitters

struct Split {
  Pattern pattern;
  SplitBehaviour behaviour;
  bool invert = false;
};
struct FixedLength {
  uint32_t length;
};

// Keeps the matches, and drops the text between them.
inline Split keepMatches(Pattern pattern) { return {std::move(pattern), SplitBehaviour::kRemoved, true}; }

// Models

struct WordLevel {};
struct WordPiece {
  std::string prefix = "##";
  uint32_t longestWord = 100;
};
struct Unigram {
  std::vector<double> scores;
  bool byteFallback = false;
  bool followsSentencePiece = false;
};
using Bpe = BpeOptions;
struct Characters {
  CharacterClass skipped = CharacterClass::kNone;
};
struct Bytes {
  std::string refused;
};
struct ProseBytes {};
struct LongestMatch {};
using Kmers = KmerOptions;
struct KmerOrSingle {
  uint32_t k;
  // The characters that may stand alone; empty for all that are tokens.
  std::string singles;
};
struct LetterRuns {
  uint32_t k;
};
struct FormulaItem {
  BareItems bare;
};

template <typename Part, typename... Parts>
concept Among = (std::is_same_v<Part, Parts> || ...);

// Whether this build has a stage or a model.
template <typename Part>
concept Compiled =
    kHasAllStages || Among<Part, Uppercase, Lowercase, Substitute, Split, WordLevel, Characters, Bytes,
                           LongestMatch, Kmers, KmerOrSingle, LetterRuns, FormulaItem, ProseBytes>;

// Holds the place in a variant of a part that this build lacks. No Spec ever has one.
template <typename Part>
struct Absent {
  Absent() = default;
  Absent(const Part& /*part*/) {}  // NOLINT(google-explicit-constructor)
};

template <typename... Parts>
using OneOf = std::variant<std::conditional_t<Compiled<Parts>, Parts, Absent<Parts>>...>;

// As std::get_if. For a part that this build lacks it is always null, so the code that uses it drops out.
template <typename Part, typename Variant>
std::conditional_t<std::is_const_v<Variant>, const Part, Part>* getIf(Variant* variant) {
  if constexpr (Compiled<Part>) return std::get_if<Part>(variant);
  return nullptr;
}

template <typename... Choices, typename Variant>
bool isOneOf(const Variant& variant) {
  return ((getIf<Choices>(&variant) != nullptr) || ...);
}

using Model = OneOf<WordLevel, WordPiece, Unigram, Bpe, Characters, Bytes, LongestMatch, Kmers, KmerOrSingle,
                    LetterRuns, FormulaItem, ProseBytes>;

using Stage =
    OneOf<Uppercase, Lowercase, NormalForm, Strip, StripAccents, Replace, Substitute, Prepend, Intersperse,
          BertCleanup, IdeographSpacing, Nmt, Precompiled, ByteLevel, Split, FixedLength>;

// A list of stages. Its members are not inline, so that the module holds the code of a variant once.
class Stages {
 public:
  Stages();
  Stages(Stages&& other) noexcept;
  Stages& operator=(Stages&& other) noexcept;
  ~Stages();

  void add(Stage&& stage);
  // Puts the other list's stages before these.
  void putFirst(Stages first);

  std::vector<Stage> list;
};

// One step on the way back from tokens to text. decoders/steps.h says what each does with its fields.
struct Decoder {
  enum Type : uint8_t {
    kSpaces,
    kWordPiece,
    kWordSuffix,
    kMetaspace,
    kCtc,
    kByteLevel,
    kByteFallback,
    kReplace,
    kStrip,
    kFuse
  };

  Type type;
  std::string content;  // a prefix, a suffix, a replacement, or CTC's pad token
  Pattern pattern;      // what is replaced, or CTC's word delimiter
  bool cleansUp = false;
  uint32_t fromStart = 0;
  uint32_t fromEnd = 0;
};

}  // namespace scitok::spec
